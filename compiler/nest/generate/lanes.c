/* An iteration that some lanes of a sub-group run together. All of them run its sequential code and
 * have the same values, so they take the same paths; one makes its stores. Each takes every so
 * many iterations of a spread loop, and they meet by shuffles. */
#include "nest/generate/generate.h"

#include "base/arena.h"
#include "ir/flow.h"

enum { ROUNDS_AT_ONCE = 4, WORD_BITS = 32 };

typedef struct {
    const Generation *generation;
    int count;
    IrVariable *lane;         /* Among those of the iteration. */
    IrVariable *first, *mask; /* Their place in the sub-group. */
} Lanes;

static IrExpr *shuffle_word(const Lanes *lanes, const IrBuilder *out, IrExpr *word, IrExpr *source)
{
    IrVariable *result = ir_declare(out, "shuffled", IR_UINT);
    QUOTE(out, "$1 = ompicc_lanes_shuffle($2, $3, $4 + $5);", result, lanes->mask, word,
          lanes->first, source);
    return ir_variable(result);
}

/* What the number is in the lane `source`. */
static IrExpr *shuffle(const Lanes *lanes, const IrBuilder *out, IrExpr *value, IrExpr *source)
{
    bool is_wide = value->type->size > 4, is_real = value->type->kind == IR_FLOAT;
    IrExpr *bits =
        is_real
            ? QUOTE_EXPR(is_wide ? "ompicc_bits_of_double($1)" : "ompicc_bits_of_float($1)", value)
            : value;
    IrExpr *result = shuffle_word(lanes, out, bits, source);
    if (is_wide)
        result = QUOTE_EXPR(
            "($1)$2 << $3 | $4", IR_WORD,
            shuffle_word(lanes, out, QUOTE_EXPR("$1 >> $2", bits, (int)WORD_BITS), source),
            (int)WORD_BITS, result);
    if (is_real)
        return QUOTE_EXPR(is_wide ? "ompicc_double_of_bits($1)" : "ompicc_float_of_bits($1)",
                          result);
    return ir_cast(value->type, result);
}

static void meet(const Lanes *lanes, const IrBuilder *out)
{
    QUOTE(out, "ompicc_lanes_barrier($1);", lanes->mask);
}

static void combine_lanes(const Lanes *lanes, const IrBuilder *out, const Total *total)
{
    IrExpr *variable = ir_variable(total->variable);
    for (int distance = lanes->count / 2; distance; distance /= 2)
        fold_emit(out, total->op, variable,
                  shuffle(lanes, out, variable, QUOTE_EXPR("$1 ^ $2", lanes->lane, distance)));
    /* A minimum of two zeros, say, depends on which comes first. */
    if (variable->type->kind == IR_FLOAT && (total->op == FOLD_MIN || total->op == FOLD_MAX))
        ir_assign(out, ir_copy_expr(variable), shuffle(lanes, out, variable, ir_int(0)));
}

static void emit_iteration(const IrBuilder *out, const IrStmt *loop, IrExpr *iteration)
{
    Dimension dimension = share_dimension(loop, 0);
    ir_emit(out, IR_DECLARE)->variable = dimension.variable;
    ir_assign(out, ir_variable(dimension.variable), dimension_value(dimension, iteration));
    flow_emit_iteration(out, loop->body);
}

/* Totals in order ------------------------------------------------------------------------------ */

/* The statement that added a term now leaves it in an array, for a copy of it to add later. */
typedef struct {
    IrVariable *terms, *term;
    IrBlock add;
    IrExpr *nothing; /* The term that changes no total. */
} Deferred;

typedef LIST(Deferred) DeferredList;

static void replace_operand(IrExpr **slot, void *context)
{
    IrExpr *const *pair = context;
    if (*slot == pair[0])
        *slot = pair[1];
}

static Deferred defer(const IrBuilder *out, const Total *total, IrVariable *round)
{
    IrStmt *stmt = total->in_order;
    Fold fold = reduction_fold(stmt);
    IrType *type = fold.operand->type;
    Deferred deferred = {ir_declare(out, "terms", ir_array_type(type, ROUNDS_AT_ONCE)),
                         ir_new_variable("term", type),
                         .nothing = ir_real(type, fold.op == FOLD_MULTIPLY ? 1
                                                  : fold.subtracts         ? 0.0
                                                                           : -0.0)};
    ir_walk_own_exprs(stmt, replace_operand,
                      (IrExpr *[]){fold.operand, ir_variable(deferred.term)});
    deferred.add = ir_copy_block(block_of(stmt), NULL);
    stmt->target = QUOTE_EXPR("$1[$2]", deferred.terms, round);
    stmt->value = fold.operand;
    return deferred;
}

/* `left` is how many iterations remain, or NULL if there is one for each lane in each round. */
static IrBlock add_terms(const Lanes *lanes, const IrBuilder *outer, DeferredList totals,
                         IrExpr *left)
{
    IrBlock block = {0};
    IrBuilder out = ir_into(outer, &block);
    IrExpr *round = loops_open_unrolled(&out, "round", ROUNDS_AT_ONCE);
    IrExpr *source = loops_open_unrolled(&out, "source", (unsigned)lanes->count);
    if (left) {
        QUOTE(&out, "if ($1 * $2 + $3 >= $4) break;", round, lanes->count, source, left);
    }
    FOR_EACH (total, totals) {
        Table places = {0};
        table_put(&places, total->term,
                  shuffle(lanes, &out, QUOTE_EXPR("$1[$2]", total->terms, round), source));
        IrBlock add = ir_copy_block(total->add, NULL);
        ir_substitute(add, &places);
        ir_emit_block(&out, add);
    }
    return block;
}

static void emit_in_order(const Lanes *lanes, const IrBuilder *outer, const SpreadLoop *spread,
                          IrVariable *count)
{
    int span = lanes->count * ROUNDS_AT_ONCE;
    IrVariable *start = ir_define(outer, "start", ir_integer(count->type, 0));
    QUOTE(outer, "for (; $1 < $2; $1 += $3) {}", start, count, span);
    IrBuilder out = ir_into(outer, &LIST_LAST(*outer->block)->body);
    IrBlock rounds = {0};
    IrBuilder inside = ir_into(&out, &rounds);
    IrExpr *round = loops_open_unrolled(&inside, "round", ROUNDS_AT_ONCE);
    DeferredList totals = {0};
    FOR_EACH (total, spread->totals) {
        if (!total->in_order)
            continue;
        LIST_PUSH(totals, defer(&out, total, round->variable));
        QUOTE(&inside, "$1[$2] = $3;", LIST_LAST(totals).terms, round, LIST_LAST(totals).nothing);
    }
    IrExpr *iteration = QUOTE_EXPR("$1 + $2 * $3 + $4", start, round, lanes->count, lanes->lane);
    QUOTE(&inside, "if ($1 < $2) {}", iteration, count);
    inside.block = &LIST_LAST(*inside.block)->body;
    emit_iteration(&inside, spread->loop->stmt, iteration);

    IrExpr *left = QUOTE_EXPR("$1 - $2", count, start);
    IrBlock all = add_terms(lanes, &out, totals, NULL), some = add_terms(lanes, &out, totals, left);
    QUOTE(&out, "$1 if ($2 >= $3) $4 else $5", &rounds, left, span, &all, &some);
}

/* The body ------------------------------------------------------------------------------------- */

static void emit_spread(const Lanes *lanes, const IrBuilder *out, const SpreadLoop *spread)
{
    IrStmt *loop = spread->loop->stmt;
    Dimension dimension = share_dimension(loop, 0);
    bool stores = usage_of_block(loop->body).writes_memory, is_ordered = false;
    IrVariable *count =
        ir_define(out, arena_format("%s_count", dimension.variable->name), dimension.count);
    FOR_EACH (total, spread->totals) {
        is_ordered |= total->in_order != NULL;
        if (!total->in_order)
            QUOTE(out, "if ($1) $2 = $3;", lanes->lane, total->variable,
                  fold_start(total->op, total->variable));
    }
    if (stores)
        meet(lanes, out);
    if (is_ordered) {
        emit_in_order(lanes, out, spread, count);
    } else {
        IrVariable *iteration =
            ir_define(out, "iteration", QUOTE_EXPR("($1)$2", count->type, lanes->lane));
        QUOTE(out, "for (; $1 < $2; $1 += $3) {}", iteration, count, lanes->count);
        LIST_LAST(*out->block)->loop.unroll = spread->loop->most ? ROUNDS_AT_ONCE : 0;
        emit_iteration(&(IrBuilder){out->unit, &LIST_LAST(*out->block)->body, out->at}, loop,
                       ir_variable(iteration));
    }
    FOR_EACH (total, spread->totals)
        if (!total->in_order)
            combine_lanes(lanes, out, total);
    if (stores)
        meet(lanes, out);
}

static void share_block(const Lanes *lanes, IrBlock *block)
{
    const Generation *generation = lanes->generation;
    IrBlock old = *block;
    *block = (IrBlock){0};
    FOR_EACH (next, old) {
        IrStmt *stmt = *next;
        IrBuilder out = {generation->nest->kernel->unit, block, stmt->at};
        IrBlock own = block_of(stmt);
        const SpreadLoop *spread = spreading_loop(generation->schedule->spreading, stmt);
        const IrExpr *folded = reduction_fold(stmt).place;
        if (spread) {
            emit_spread(lanes, &out, spread);
        } else if (folded && folded->kind == IR_VARIABLE &&
                   reduction_of_variable(generation->nest->after, folded->variable)) {
            QUOTE(&out, "if (!$1) $2", lanes->lane, &own);
        } else if ((stmt->kind == IR_ASSIGN || stmt->kind == IR_ZERO) &&
                   !ir_root_variable(stmt->target)) {
            QUOTE(&out, "ompicc_lanes_barrier($1); if (!$2) $3 ompicc_lanes_barrier($1);",
                  lanes->mask, lanes->lane, &own);
        } else {
            share_block(lanes, &stmt->body);
            share_block(lanes, &stmt->other);
            LIST_PUSH(*block, stmt);
        }
    }
}

void lanes_emit(Generation *generation, const IrBuilder *outer)
{
    Nest *nest = generation->nest;
    IrBuilder out = *outer;
    Lanes lanes = {generation, .count = (int)generation->schedule->spreading->lanes};
    int width = (int)nest->kernel->target->lanes,
        each = (int)generation->schedule->group_size / lanes.count;
    lanes.lane = ir_define(&out, "lane", QUOTE_EXPR("ompicc_local_id(0) % $1", lanes.count));
    lanes.first = ir_define(&out, "first_lane",
                            QUOTE_EXPR("ompicc_local_id(0) % $1 - $2", width, lanes.lane));
    lanes.mask = ir_define(
        &out, "lanes",
        QUOTE_EXPR("$1 << $2", ir_integer(IR_UINT, (UINT64_C(1) << lanes.count) - 1), lanes.first));
    nest->kernel->communicates = true;

    IrVariable *number =
        ir_define(&out, "number",
                  QUOTE_EXPR("($1)(ompicc_group_id(0) * $2 + ompicc_local_id(0) / $3)", IR_LONG,
                             each, lanes.count));
    QUOTE(&out, "for (; $1 < $2; $1 += ompicc_group_count(0) * $3) {}", number,
          loops_total(generation), each);
    out.block = &LIST_LAST(*out.block)->body;
    share_locate(&out, &out, nest->share, nest_depth(nest), number);
    share_block(&lanes, &nest->share->body);
    flow_emit_iteration(&out, loops_body(generation));
}
