/* An iteration that some lanes of a sub-group run together. All of them run its sequential code and
 * have the same values, so they take the same paths; one makes its stores. Each takes every so
 * many iterations of a spread loop, and they combine their totals. */
#include "nest/generate/lanes.h"

#include "base/arena.h"
#include "ir/flow.h"

enum { ROUNDS_AT_ONCE = 4, MOST_UNROLLED = 32, WORD_BITS = 32, WIDEST_LOAD = 16 };

static IrExpr *shuffle_word(const Lanes *lanes, const IrBuilder *out, IrExpr *word, IrExpr *source)
{
    IrVariable *result = ir_declare(out, "shuffled", IR_UINT);
    QUOTE(out, "$1 = ompicc_lanes_shuffle($2, $3, $4 + $5);", result, lanes->mask, word,
          lanes->first, source);
    return ir_variable(result);
}

IrExpr *lanes_shuffle(const Lanes *lanes, const IrBuilder *out, IrExpr *value, IrExpr *source)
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

void lanes_meet(const Lanes *lanes, const IrBuilder *out)
{
    QUOTE(out, "ompicc_lanes_barrier($1);", lanes->mask);
}

static void combine_lanes(const Lanes *lanes, const IrBuilder *out, const Total *total)
{
    IrExpr *variable = ir_variable(total->variable);
    for (int distance = lanes->count / 2; distance; distance /= 2)
        fold_emit(
            out, total->op, variable,
            lanes_shuffle(lanes, out, variable, QUOTE_EXPR("$1 ^ $2", lanes->lane, distance)));
    /* A minimum of two zeros, say, depends on which comes first. */
    if (variable->type->kind == IR_FLOAT && (total->op == FOLD_MIN || total->op == FOLD_MAX))
        ir_assign(out, ir_copy_expr(variable), lanes_shuffle(lanes, out, variable, ir_int(0)));
}

/* Makes the selection note when it was last made, counting from 1. */
static IrVariable *note_selections(const IrBuilder *out, const Selection *selection,
                                   IrVariable *iteration)
{
    IrVariable *when = ir_define(out, "selected", ir_integer(iteration->type, 0));
    QUOTE((&(IrBuilder){out->unit, &selection->stmt->body, out->at}), "$1 = $2 + 1;", when,
          iteration);
    return when;
}

/* Whether the selection would be made for `value`, after `best`. */
static IrExpr *selects(const Selection *selection, IrExpr *value, IrExpr *best)
{
    const IrExpr *test = selection->stmt->value;
    bool is_first = ir_same_expr(test->operands.items[0], selection->value);
    return ir_binary(test->op, ir_copy_expr(is_first ? value : best),
                     ir_copy_expr(is_first ? best : value));
}

/* Of equal values the loop would have kept the first, or with `>=` the last. */
static void combine_selections(const Lanes *lanes, const IrBuilder *out, const Selection *selection,
                               IrVariable *when)
{
    IrExpr *best = ir_variable(selection->best);
    for (int distance = lanes->count / 2; distance; distance /= 2) {
        IrExpr *source = QUOTE_EXPR("$1 ^ $2", lanes->lane, distance);
        IrExpr *other = lanes_shuffle(lanes, out, best, source),
               *other_when = lanes_shuffle(lanes, out, ir_variable(when), source);
        IrVariable *takes =
            ir_define(out, "takes",
                      QUOTE_EXPR("$1 && (!$2 || ($1 > $2 ? $3 : !$4))", other_when, when,
                                 selects(selection, other, best), selects(selection, best, other)));
        QUOTE(out, "if ($1) $2 = $3;", takes, when, other_when);
        FOR_EACH (variable, selection->variables)
            QUOTE(out, "if ($1) $2 = $3;", takes, *variable,
                  *variable == selection->best
                      ? other
                      : lanes_shuffle(lanes, out, ir_variable(*variable), source));
    }
}

void lanes_emit_iteration(const Lanes *lanes, const IrBuilder *out, const IrStmt *loop,
                          IrExpr *iteration)
{
    QUOTE(out, "$1 = $2;", lanes->iteration, iteration);
    Dimension dimension = share_dimension(loop, 0);
    ir_emit(out, IR_DECLARE)->variable = dimension.variable;
    ir_assign(out, ir_variable(dimension.variable),
              lanes->iteration->type == IR_INT
                  ? loops_variable_at(lanes->generation, dimension, ir_variable(lanes->iteration))
                  : dimension_value(dimension, ir_variable(lanes->iteration)));
    flow_emit_iteration(out, loop->body);
}

/* Totals in order ------------------------------------------------------------------------------ */

static void replace_operand(IrExpr **slot, void *context)
{
    IrExpr *const *pair = context;
    if (*slot == pair[0])
        *slot = pair[1];
}

static Deferred defer(const Lanes *lanes, const IrBuilder *out, const Total *total)
{
    IrStmt *stmt = total->in_order;
    Fold fold = reduction_fold(stmt);
    IrType *type = fold.operand->type;
    /* The padding puts the rows in different banks. */
    IrType *row =
        ir_array_type(type, (uint64_t)lanes->count * LANE_ROUNDS + WIDEST_LOAD / type->size);
    IrVariable *rows = team_variable(
        &lanes->generation->expansion, "terms",
        ir_array_type(row, lanes->generation->schedule->group_size / (unsigned)lanes->count));
    rows->alignment = WIDEST_LOAD;
    Deferred deferred = {ir_declare(out, "term", type),
                         QUOTE_EXPR("$1[ompicc_local_id(0) / $2]", rows, lanes->count),
                         .nothing = ir_real(type, fold.op == FOLD_MULTIPLY ? 1
                                                  : fold.subtracts         ? 0.0
                                                                           : -0.0)};
    ir_walk_own_exprs(stmt, replace_operand,
                      (IrExpr *[]){fold.operand, ir_variable(deferred.term)});
    deferred.add = ir_copy_block(block_of(stmt), NULL).items[0];
    stmt->target = ir_variable(deferred.term);
    stmt->value = fold.operand;
    return deferred;
}

DeferredList lanes_defer(const Lanes *lanes, const IrBuilder *out, const SpreadLoop *spread)
{
    DeferredList totals = {0};
    FOR_EACH (total, spread->totals)
        if (total->in_order)
            LIST_PUSH(totals, defer(lanes, out, total));
    return totals;
}

/* So many iterations for each lane, from `start`, whose terms each lane then adds. `count` is NULL
 * if they all exist. */
static IrBlock ordered_rounds(const Lanes *lanes, const IrBuilder *outer, const IrStmt *loop,
                              DeferredList totals, unsigned rounds, IrVariable *start,
                              IrVariable *count)
{
    IrBlock block = {0}, iteration = {0};
    IrBuilder out = ir_into(outer, &block), computing = out, adding = out,
              inside = ir_into(outer, &iteration);
    IrExpr *place = QUOTE_EXPR("$1 * $2 + $3", loops_open_unrolled(&computing, "round", rounds),
                               lanes->count, lanes->lane);
    IrExpr *number = QUOTE_EXPR("$1 + $2", start, place);
    lanes_emit_iteration(lanes, &inside, loop, number);
    FOR_EACH (total, totals)
        QUOTE(&computing, "$1 = $2;", total->term, total->nothing);
    QUOTE(&computing, "if ($1) $2", count ? QUOTE_EXPR("$1 < $2", number, count) : ir_int(1),
          &iteration);
    FOR_EACH (total, totals)
        QUOTE(&computing, "$1[$2] = $3;", total->terms, place, total->term);
    lanes_meet(lanes, &out);

    IrExpr *at = loops_open_unrolled(&adding, "at", rounds * (unsigned)lanes->count);
    LIST_LAST(block)->loop.unroll =
        (int)lanes->count < MOST_UNROLLED && rounds == 1 ? lanes->count : MOST_UNROLLED;
    FOR_EACH (total, totals) {
        QUOTE(&adding, "$1 = $2[$3];", total->term, total->terms, at);
        LIST_PUSH(*adding.block, total->add);
    }
    lanes_meet(lanes, &out);
    return ir_copy_block(block, NULL);
}

static void emit_in_order(const Lanes *lanes, const IrBuilder *out, const SpreadLoop *spread,
                          IrVariable *count)
{
    DeferredList totals = lanes_defer(lanes, out, spread);
    IrVariable *start = ir_define(out, "start", ir_integer(count->type, 0));
    IrBlock many = ordered_rounds(lanes, out, spread->loop->stmt, totals, LANE_ROUNDS, start, NULL),
            one = ordered_rounds(lanes, out, spread->loop->stmt, totals, 1, start, count);
    QUOTE(out, "for (; $2 - $1 >= $3; $1 += $3) $4 for (; $1 < $2; $1 += $5) $6", start, count,
          lanes->count * LANE_ROUNDS, &many, lanes->count, &one);
}

/* The body ------------------------------------------------------------------------------------- */

/* Those that each iteration makes before it stores, at places that it has not computed. */
static AccessList early_loads(const Description *description, const Loop *loop)
{
    AccessList loads = {0};
    Usage usage = usage_of_block(loop->stmt->body);
    FOR_EACH (next, description->accesses) {
        const Access *access = *next;
        if (!loop_contains(loop, access->loop))
            continue;
        if (access->writes)
            break;
        bool is_early = access->loop == loop && !access->is_conditional && access->place &&
                        ir_is_scalar(access->place->type);
        FOR_EACH (variable, usage.writes)
            is_early = is_early && !ir_mentions(access->place, *variable);
        if (is_early)
            LIST_PUSH(loads, access);
    }
    return loads;
}

/* A vendor's compiler does not know that the iterations are independent, and would make each wait
 * for the stores of the last. So several rounds load first. This changes the loop's body. */
static void emit_batches(const Lanes *lanes, const IrBuilder *outer, const Loop *loop,
                         IrVariable *next, IrVariable *count)
{
    AccessList loads = early_loads(lanes->generation->schedule->description, loop);
    IrBlock batch = {0};
    IrBuilder out = ir_into(outer, &batch);
    IrStmt fetch = *loop->stmt;
    fetch.body = (IrBlock){0};
    IrVariable *round = ir_declare(&out, "round", IR_INT);
    FOR_EACH (load, loads) {
        IrExpr *place = (*load)->place;
        IrExpr *kept = QUOTE_EXPR(
            "$1[$2]", ir_declare(&out, "loaded", ir_array_type(place->type, ROUNDS_AT_ONCE)),
            round);
        QUOTE((&(IrBuilder){out.unit, &fetch.body, out.at}), "$1 = $2;", kept, place);
        ir_walk_exprs(loop->stmt->body, replace_operand, (IrExpr *[]){place, kept});
    }
    const IrStmt *phases[] = {&fetch, loop->stmt};
    for (size_t i = 0; i < COUNT_OF(phases); i++) {
        IrBlock body = {0};
        lanes_emit_iteration(lanes, &(IrBuilder){out.unit, &body, out.at}, phases[i],
                             QUOTE_EXPR("$1 + $2 * $3", next, round, lanes->count));
        body = ir_copy_block(body, NULL);
        QUOTE(&out, "for ($1 = 0; $1 < $2; $1 += 1) $3", round, (int)ROUNDS_AT_ONCE, &body);
        LIST_LAST(batch)->loop.unroll = ROUNDS_AT_ONCE;
    }
    if (loads.count)
        QUOTE(outer, "for (; $1 < $2 && $2 - $1 > $3; $1 += $4) $5", next, count,
              (ROUNDS_AT_ONCE - 1) * lanes->count, ROUNDS_AT_ONCE * lanes->count, &batch);
}

static void emit_in_any_order(const Lanes *lanes, const IrBuilder *out, const Loop *loop,
                              IrVariable *count)
{
    bool stores = usage_of_block(loop->stmt->body).writes_memory;
    IrVariable *next = ir_define(out, "next", QUOTE_EXPR("($1)$2", count->type, lanes->lane));
    IrBlock body = {0};
    lanes_emit_iteration(lanes, &(IrBuilder){out->unit, &body, out->at}, loop->stmt,
                         ir_variable(next));
    body = ir_copy_block(body, NULL);
    if (stores)
        emit_batches(lanes, out, loop, next, count);
    QUOTE(out, "for (; $1 < $2; $1 += $3) $4", next, count, lanes->count, &body);
    LIST_LAST(*out->block)->loop.unroll = loop->most && !stores ? ROUNDS_AT_ONCE : 0;
}

static void emit_spread(Lanes *lanes, const IrBuilder *out, const SpreadLoop *spread)
{
    IrStmt *loop = spread->loop->stmt;
    Dimension dimension = share_dimension(loop, 0);
    bool stores = usage_of_block(loop->body).writes_memory, is_ordered = false;
    /* A signed counter tells the vendor's compiler that a lane's accesses are a fixed way apart. */
    const Generation *generation = lanes->generation;
    IrType *type = generation->counter == IR_INT && generation->schedule->spreading->longest
                       ? IR_INT
                   : dimension.count->type == IR_INT ? IR_UINT
                                                     : dimension.count->type;
    IrVariable *count = ir_define(out, arena_format("%s_count", dimension.variable->name),
                                  ir_cast(type, dimension.count));
    lanes->iteration = ir_declare(out, "iteration", type);
    IrVariable *when =
        spread->selection ? note_selections(out, spread->selection, lanes->iteration) : NULL;
    FOR_EACH (total, spread->totals) {
        is_ordered |= total->in_order != NULL;
        if (!total->in_order)
            QUOTE(out, "if ($1) $2 = $3;", lanes->lane, total->variable,
                  fold_start(total->op, total->variable));
    }
    if (stores)
        lanes_meet(lanes, out);
    if (is_ordered)
        emit_in_order(lanes, out, spread, count);
    else
        emit_in_any_order(lanes, out, spread->loop, count);
    FOR_EACH (total, spread->totals)
        if (!total->in_order)
            combine_lanes(lanes, out, total);
    if (when)
        combine_selections(lanes, out, spread->selection, when);
    if (stores)
        lanes_meet(lanes, out);
}

static void share_block(Lanes *lanes, IrBlock *block)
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
    lanes.lane =
        ir_define(&out, "lane", QUOTE_EXPR("($1)(ompicc_local_id(0) % $2)", IR_INT, lanes.count));
    lanes.first = ir_define(&out, "first_lane",
                            lanes.count == width
                                ? ir_integer(IR_UINT, 0)
                                : QUOTE_EXPR("ompicc_local_id(0) % $1 - $2", width, lanes.lane));
    /* Only NVIDIA's warps, of 32 lanes, have a use for it. */
    uint64_t mask = lanes.count < WORD_BITS ? (UINT64_C(1) << lanes.count) - 1 : UINT32_MAX;
    lanes.mask =
        ir_define(&out, "lanes", QUOTE_EXPR("$1 << $2", ir_integer(IR_UINT, mask), lanes.first));
    nest->kernel->communicates = true;
    if (generation->schedule->spreading->is_pooled) {
        pool_emit(&lanes, &out);
        return;
    }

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
