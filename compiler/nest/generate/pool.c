/* Inner loops of uneven length, as over the rows of a sparse matrix. Each lane of a sub-group has
 * an iteration of the nest, and the lanes pool their inner loops: they lay them end to end, compute
 * the terms of that one long loop side by side, and each then adds its own terms in their order.
 *
 *     lane 0: k = 0 1 2                         lane  0 1 2 3   0 1 2 3
 *     lane 1: k = 3              ->     computes k =  0 1 2 3   4 5 6 7
 *     lane 2: k = 4 5 6 7                for lane     0 0 0 1   2 2 2 2
 *
 * No lane waits for a long row of another, and neighbouring rows are read coalesced. */
#include "nest/generate/lanes.h"

#include "base/arena.h"
#include "ir/flow.h"

typedef struct {
    Lanes *lanes;
    IrExpr *first_thread; /* Of the sub-group, in its team. */
    IrExpr *is_active;    /* The last sub-group may have too few iterations. */
    Table own;            /* The variables that differ between iterations of the nest. */
} Pool;

/* One loop. The arrays are in team memory, and have an element for each thread. */
typedef struct {
    const IrStmt *loop;
    DeferredList totals;
    IrVariable *ends;    /* Where its terms end in the current part of the pool. */
    IrVariable *offsets; /* From a place in that part to its iteration. */
    IrVariableList inputs, copies;
} PooledLoop;

static IrVariable *thread_array(const Pool *pool, const char *name, IrType *type)
{
    Generation *generation = pool->lanes->generation;
    return team_variable(&generation->expansion, name,
                         ir_array_type(type, generation->schedule->group_size));
}

static void publish_inputs(const Pool *pool, const IrBuilder *out, PooledLoop *pooled)
{
    IrStmt loop = *pooled->loop;
    Dimension dimension = share_dimension(&loop, 0);
    loop.arguments = (IrExprList){(IrExpr *[]){dimension.first, dimension.step}, 2, 0};
    Usage usage = usage_of_stmt(&loop);
    FOR_EACH (variable, usage.reads) {
        if (!table_get(&pool->own, *variable) || table_get(&usage.written, *variable))
            continue;
        IrVariable *copies =
            thread_array(pool, arena_format("all_%s", (*variable)->name), (*variable)->type);
        QUOTE(out, "if ($1) $2[ompicc_local_id(0)] = $3;", pool->is_active, copies, *variable);
        LIST_PUSH(pooled->inputs, *variable);
        LIST_PUSH(pooled->copies, copies);
    }
}

/* The terms at one place of the current part, for the lane whose loop that lies in. */
static IrBlock compute_terms(const Pool *pool, const IrBuilder *outer, const PooledLoop *pooled,
                             IrExpr *place)
{
    IrBlock block = {0}, iteration = {0};
    IrBuilder out = ir_into(outer, &block);
    IrVariable *owner = ir_define(&out, "owner", ir_copy_expr(pool->first_thread));
    for (int half = pool->lanes->count / 2; half; half /= 2)
        QUOTE(&out, "$1 += $2[$1 + $3 - 1] <= $4 ? $3 : 0;", owner, pooled->ends, half, place);
    Table renamed = {0};
    for (size_t i = 0; i < pooled->inputs.count; i++)
        table_put(&renamed, pooled->inputs.items[i],
                  ir_define(&out, pooled->inputs.items[i]->name,
                            QUOTE_EXPR("$1[$2]", pooled->copies.items[i], owner)));
    FOR_EACH (total, pooled->totals)
        QUOTE(&out, "$1 = $2;", total->term, total->nothing);
    lanes_emit_iteration(pool->lanes, &(IrBuilder){out.unit, &iteration, out.at}, pooled->loop,
                         QUOTE_EXPR("$1[$2] + $3", pooled->offsets, owner, place));
    ir_emit_block(&out, ir_copy_block(iteration, &renamed));
    FOR_EACH (total, pooled->totals)
        QUOTE(&out, "$1[$2] = $3;", total->terms, place, total->term);
    return block;
}

/* A whole part is unrolled, so that the loads of all its rounds are in flight together. */
static void compute_part(const Pool *pool, const IrBuilder *out, const PooledLoop *pooled,
                         IrExpr *length)
{
    const Lanes *lanes = pool->lanes;
    IrBlock whole = {0}, rest = {0};
    IrBuilder unrolled = ir_into(out, &whole), into_rest = ir_into(out, &rest);
    IrExpr *round = loops_open_unrolled(&unrolled, "round", LANE_ROUNDS);
    ir_emit_block(&unrolled,
                  compute_terms(pool, out, pooled,
                                QUOTE_EXPR("$1 * $2 + $3", round, lanes->count, lanes->lane)));
    IrVariable *place = ir_define(&into_rest, "place", ir_variable(lanes->lane));
    IrBlock one = compute_terms(pool, out, pooled, ir_variable(place));
    QUOTE(&into_rest, "for (; $1 < $2; $1 += $3) $4", place, length, lanes->count, &one);
    QUOTE(out, "if ($1 == $2) $3 else $4", length, lanes->count * LANE_ROUNDS, &whole, &rest);
}

static IrExpr *place_in_part(const Pool *pool, const IrBuilder *out, const char *name,
                             IrExpr *position, IrVariable *start)
{
    return ir_variable(
        ir_define(out, name,
                  QUOTE_EXPR("$2 <= $3 ? 0 : $2 - $3 < $4 ? ($1)($2 - $3) : $4", IR_INT, position,
                             start, pool->lanes->count * LANE_ROUNDS)));
}

static void pool_loop(const Pool *pool, const IrBuilder *outer, const SpreadLoop *spread)
{
    Lanes *lanes = pool->lanes;
    IrBuilder out = *outer;
    const IrStmt *loop = spread->loop->stmt;
    IrExpr *count = share_dimension(loop, 0).count;
    lanes->iteration = ir_declare(&out, "iteration", count->type->size > 4 ? IR_WORD : IR_UINT);
    PooledLoop pooled = {loop, lanes_defer(lanes, &out, spread), thread_array(pool, "ends", IR_INT),
                         .offsets = thread_array(pool, "offsets", lanes->iteration->type)};
    publish_inputs(pool, &out, &pooled);

    IrVariable *length =
        ir_define(&out, "length", QUOTE_EXPR("$1 ? ($2)$3 : 0", pool->is_active, IR_WORD, count));
    IrExpr *end = ir_variable(ir_define(&out, "end", ir_variable(length)));
    for (int distance = 1; distance < lanes->count; distance *= 2)
        QUOTE(&out, "if ($1 >= $2) $3 += $4;", lanes->lane, distance, end,
              lanes_shuffle(lanes, &out, end,
                            QUOTE_EXPR("($1 - $2) & $3", lanes->lane, distance, lanes->count - 1)));
    IrExpr *begin = ir_variable(ir_define(&out, "begin", QUOTE_EXPR("$1 - $2", end, length)));
    IrExpr *all = ir_variable(
        ir_define(&out, "pooled", lanes_shuffle(lanes, &out, end, ir_int(lanes->count - 1))));

    IrVariable *start = ir_define(&out, "start", ir_integer(IR_WORD, 0));
    QUOTE(&out, "for (; $1 < $2; $1 += $3) {}", start, all, lanes->count * LANE_ROUNDS);
    out.block = &LIST_LAST(*out.block)->body;
    IrExpr *at = place_in_part(pool, &out, "at", begin, start),
           *last = place_in_part(pool, &out, "last", end, start);
    QUOTE(&out, "$1[ompicc_local_id(0)] = $2; $3[ompicc_local_id(0)] = $4 - $5;", pooled.ends, last,
          pooled.offsets, start, begin);
    lanes_meet(lanes, &out);
    compute_part(pool, &out, &pooled, place_in_part(pool, &out, "filled", all, start));
    lanes_meet(lanes, &out);

    IrBlock add = {0};
    FOR_EACH (total, pooled.totals) {
        QUOTE((&(IrBuilder){out.unit, &add, out.at}), "$1 = $2[$3];", total->term, total->terms,
              at);
        LIST_PUSH(add, total->add);
    }
    QUOTE(&out, "for (; $1 < $2; $1 += 1) $3", at, last, &add);
    LIST_LAST(*out.block)->loop.unroll = LANE_ROUNDS;
}

void pool_emit(Lanes *lanes, const IrBuilder *outer)
{
    Generation *generation = lanes->generation;
    IrStmt *share = generation->nest->share;
    IrBuilder out = *outer;
    int group_size = (int)generation->schedule->group_size;
    IrExpr *total = loops_total(generation);
    IrVariable *number = ir_define(
        &out, "number",
        QUOTE_EXPR("($1)(ompicc_group_id(0) * $2 + ompicc_local_id(0))", IR_LONG, group_size));
    QUOTE(&out, "for (; $1 - $2 < $3; $1 += ompicc_group_count(0) * $4) {}", number, lanes->lane,
          total, group_size);
    out.block = &LIST_LAST(*out.block)->body;
    share_locate(&out, &out, share, nest_depth(generation->nest), number);

    Pool pool = {lanes, QUOTE_EXPR("($1)ompicc_local_id(0) - $2", IR_INT, lanes->lane),
                 ir_variable(ir_define(&out, "is_active", QUOTE_EXPR("$1 < $2", number, total))),
                 .own = {0}};
    FOR_EACH (variable, share->construct->variables)
        table_put(&pool.own, *variable, *variable);
    IrBlock old = share->body;
    share->body = (IrBlock){0};
    FOR_EACH (stmt, old) {
        IrBuilder body = {out.unit, &share->body, (*stmt)->at};
        IrBlock own = block_of(*stmt);
        const SpreadLoop *spread = spreading_loop(generation->schedule->spreading, *stmt);
        if (spread) {
            pool_loop(&pool, &body, spread);
        } else if ((*stmt)->kind == IR_DECLARE) {
            table_put(&pool.own, (*stmt)->variable, (*stmt)->variable);
            LIST_PUSH(share->body, *stmt);
        } else {
            QUOTE(&body, "if ($1) $2", pool.is_active, &own);
        }
    }
    ir_emit_block(&out, loops_body(generation));
}
