/* OMPICC_VARIANT_TILED: a thread of a flat loop takes several iterations at once.
 *
 * A short body is repeated, which puts more loads in flight and lets a stencil's rows share theirs.
 * A body with inner loops is jammed. Along the grid's first axis a thread's iterations are a
 * group's width apart, so that accesses stay coalesced; along the second they are neighbours. */
#include "kernel/flat.h"
#include "kernel/predicate.h"

#include "base/arena.h"
#include "ir/builtin.h"

enum { REPEATS = 4, LONGEST_REPEATED = 250, MOST_COSTLY_CALLS = 2 };

/* A loop over a thread's tiles along an axis. */
typedef struct {
    Dimension dimension;
    IrExpr *start, *count, *spacing;
} Strip;

static Strip open_strip(IrBuilder *out, const IrStmt *share, int axis, unsigned length)
{
    Dimension dimension =
        share_dimension(share, share->construct->variables.count - 1 - (size_t)axis);
    IrType *counter = ir_counter_type();
    IrVariable *start = ir_declare(out, arena_format("%s_tile", dimension.variable->name), counter);
    Strip strip = {dimension, ir_variable(start), QUOTE_EXPR("($1)$2", counter, dimension.count),
                   axis ? ir_int(1)
                        : QUOTE_EXPR(share->construct->variables.count > 1 ? "ompicc_local_size(0)"
                                                                           : "ompicc_team_size()")};
    IrExpr *first =
        QUOTE_EXPR(axis ? "ompicc_first(1, $3) * $2"
                        : "($1)ompicc_group_id(0) * ompicc_local_size(0) * $2 + ompicc_local_id(0)",
                   counter, (int)length, strip.count);
    QUOTE(out, "for ($1 = $2; $1 < $3; $1 += ompicc_stride($4) * $5) {}", start, first, strip.count,
          axis, (int)length);
    out->block = &LIST_LAST(*out->block)->body;
    return strip;
}

static IrExpr *strip_iteration(const Strip *strip, unsigned index)
{
    return QUOTE_EXPR("$1 + $2 * $3", strip->start, (int)index, strip->spacing);
}

/* The loop's variable in one of the tile's iterations, from its value in the first. */
static IrExpr *strip_value(const Strip *strip, IrVariable *first, unsigned index)
{
    const Dimension *dimension = &strip->dimension;
    return QUOTE_EXPR("($1)($2 + $3 * ($4)$5 * $6)", first->type, first, (int)index,
                      dimension->step->type, strip->spacing, dimension->step);
}

static IrVariable *define_first(const IrBuilder *out, const Strip *strip)
{
    return ir_define(out, strip->dimension.variable->name,
                     dimension_value(strip->dimension, strip->start));
}

/* Repeating ------------------------------------------------------------------------------------ */

typedef struct {
    Table seen;
    size_t count;
} CostlyCalls;

static void count_costly_call(IrExpr **slot, void *calls)
{
    if ((*slot)->kind == IR_PURE_CALL && ir_builtin_kind((*slot)->builtin) == BUILTIN_COSTLY)
        ((CostlyCalls *)calls)->count++;
}

static bool count_costly_calls(IrStmt *stmt, void *context)
{
    CostlyCalls *calls = context;
    ir_walk_own_exprs(stmt, count_costly_call, calls);
    IrFunction *callee = stmt->kind == IR_CALL ? stmt->call.function : NULL;
    if (callee && !table_get(&calls->seen, callee)) {
        table_put(&calls->seen, callee, callee);
        ir_walk_block(callee->body, count_costly_calls, calls);
    }
    return true;
}

/* Copies of a body that is bound by arithmetic would only crowd the instruction cache. */
static bool waits_for_memory(IrBlock body)
{
    CostlyCalls calls = {0};
    ir_walk_block(body, count_costly_calls, &calls);
    return block_size(body) <= LONGEST_REPEATED && calls.count <= MOST_COSTLY_CALLS;
}

static void emit_iteration(const IrBuilder *out, IrBlock body, const Strip *strip, IrExpr *value)
{
    Table renamed = {0};
    IrVariable *variable = strip->dimension.variable;
    table_put(&renamed, variable, ir_define(out, variable->name, value));
    IrBlock copy = ir_copy_block(body, &renamed);
    if (predicate_is_left_early(copy))
        QUOTE(out, "do $1 while (0);", &copy);
    else
        ir_emit(out, IR_BLOCK)->body = copy;
}

static void emit_repeated(const IrBuilder *outer, const IrStmt *share)
{
    IrBuilder out = *outer;
    size_t depth = share->construct->variables.count;
    flat_open_outer_loops(&out, share, depth > 1 ? 2 : 1);
    Strip strip = open_strip(&out, share, depth > 1, REPEATS);
    if (depth > 1)
        flat_open_loop(&out, share_dimension(share, depth - 1), 0);

    IrBlock whole = {0}, one = {0};
    IrBuilder into_whole = ir_into(&out, &whole), into_one = ir_into(&out, &one);
    IrVariable *first = define_first(&into_whole, &strip);
    for (unsigned i = 0; i < REPEATS; i++)
        emit_iteration(&into_whole, share->body, &strip,
                       i ? strip_value(&strip, first, i) : ir_variable(first));
    IrVariable *rest = ir_declare(&out, "iteration", ir_counter_type());
    emit_iteration(&into_one, share->body, &strip,
                   dimension_value(strip.dimension, ir_variable(rest)));
    QUOTE(&out, "if ($1 < $2) $3 else for ($4 = $5; $4 < $2; $4 += $6) $7",
          strip_iteration(&strip, REPEATS - 1), strip.count, &whole, rest, strip.start,
          strip.spacing, &one);
    LIST_LAST(LIST_LAST(*out.block)->other)->loop.unroll = 1;
}

/* Jamming -------------------------------------------------------------------------------------- */

/* Multiplies the lanes by the iterations of a strip. */
static LaneList spread_lanes(const IrBuilder *out, LaneList lanes, const Strip *strip,
                             unsigned length, const Strip *earlier)
{
    LaneList spread = {0};
    IrVariable *first = define_first(out, strip);
    for (unsigned i = 0; i < length; i++) {
        IrExpr *is_valid = ir_int(1);
        IrVariable *variable = first;
        if (i) {
            is_valid = ir_variable(ir_define(
                out, "is_valid", QUOTE_EXPR("$1 < $2", strip_iteration(strip, i), strip->count)));
            variable = ir_define(
                out, first->name,
                QUOTE_EXPR("$1 ? $2 : $3", is_valid, strip_value(strip, first, i), first));
        }
        FOR_EACH (old, lanes) {
            Lane lane = {.is_valid = !i ? old->is_valid
                                     : ir_is_constant(old->is_valid, 1)
                                         ? is_valid
                                         : QUOTE_EXPR("$1 && $2", old->is_valid, is_valid)};
            table_put(&lane.variables, strip->dimension.variable, variable);
            if (earlier)
                table_put(&lane.variables, earlier->dimension.variable,
                          table_get(&old->variables, earlier->dimension.variable));
            LIST_PUSH(spread, lane);
        }
    }
    return spread;
}

static void emit_jammed(const IrBuilder *outer, const IrStmt *share, Jam *jam, const unsigned *tile)
{
    IrBuilder out = *outer;
    bool has_rows = share->construct->variables.count > 1;
    flat_open_outer_loops(&out, share, has_rows ? 2 : 1);
    Strip rows = has_rows ? open_strip(&out, share, 1, tile[1]) : (Strip){0};
    Strip columns = open_strip(&out, share, 0, tile[0]);
    LaneList lanes = {0};
    LIST_PUSH(lanes, (Lane){.is_valid = ir_int(1)});
    lanes = spread_lanes(&out, lanes, &columns, tile[0], NULL);
    if (has_rows)
        lanes = spread_lanes(&out, lanes, &rows, tile[1], &columns);
    jam_emit(jam, &out, lanes);
}

/* OpenMP forbids it, but `i = n` is a common way to write `break`. */
static bool changes_own_variable(const IrStmt *share)
{
    Usage usage = usage_of_block(share->body);
    FOR_EACH (variable, share->construct->variables) {
        FOR_EACH (written, usage.writes)
            if (*written == *variable)
                return true;
    }
    return false;
}

IrExpr *tile_emit_nest(Expansion *expansion, const IrBuilder *out, const Flat *flat)
{
    Kernel *kernel = expansion->kernel;
    unsigned reach = reach_of_block(&expansion->reach, flat->share->body);
    if (kernel->dialect == OMPICC_CPU || flat->share->other.count ||
        (reach & (REACH_STATE | REACH_FENCE)) || changes_own_variable(flat->share))
        return ir_int(1);
    /* The plain nest keeps the original, and its loop variables. */
    Flat copy = *flat;
    IrStmt *share = copy.share = ir_copy_block(block_of(flat->share), NULL).items[0];
    unsigned tile[2] = {1, 1};
    Jam *jam = reach & REACH_LOOP ? jam_plan(expansion, &copy, tile) : NULL;
    if (!jam && ((reach & REACH_LOOP) || !waits_for_memory(share->body)))
        return ir_int(1);
    if (jam) {
        emit_jammed(out, share, jam, tile);
    } else {
        tile[share->construct->variables.count > 1] = REPEATS;
        emit_repeated(out, share);
    }
    kernel->traits.variants |= OMPICC_VARIANT_TILED;
    kernel->traits.tile[0] = tile[0];
    kernel->traits.tile[1] = tile[1];
    kernel->remark = arena_format(", with %u x %u iterations a thread%s when it is large", tile[1],
                                  tile[0], jam ? " that share inner loops" : "");
    if (jam)
        return QUOTE_EXPR("!OMPICC_TILED");
    /* Repeating costs few registers, so one binary serves small launches too. */
    int axis = tile[1] > 1;
    Dimension repeated =
        share_dimension(share, share->construct->variables.count - 1 - (size_t)axis);
    return QUOTE_EXPR("!OMPICC_TILED || ompicc_stride($1) >= ($2)$3", axis, ir_counter_type(),
                      repeated.count);
}
