/* Tiles in team memory. Where an inner loop loads something that is the same along one axis of the
 * grid, the team fetches it once for its whole tile, some steps of the loop at a time, with its
 * threads side by side in memory whichever way the array is laid out. An iteration still does its
 * own arithmetic in its own order, so results keep their bits.
 *
 * A load is staged if its address is affine, every iteration makes it, and nothing that the
 * iteration has stored by then can be at that address. Other iterations cannot matter, as they are
 * independent. */
#include "nest/schedule/reuse.h"

#include "base/arena.h"

enum { WIDEST_LOAD = 16, LONGEST_CODE = 6000 };

typedef struct {
    const Reuse *reuse;
    const Loop *loop;
    bool has_one_row; /* A tile is one iteration high, so nothing moves along the second axis. */
    LIST(Stage) stages;
    IrExpr *condition;
} Staging;

/* The team goes through the loop together, whatever its threads have in their variables. */
static IrExpr *is_teams_loop(const Reuse *reuse, const Loop *loop)
{
    IrExpr *condition = ir_int(1);
    for (; loop != reuse->axes[AXIS_X]; loop = loop->outer) {
        if (!loop->counter || loop->is_conditional || loop->stmt->other.count || loop->first.base ||
            !launch_value(reuse->description, &loop->count) ||
            !launch_value(reuse->description, &loop->first) ||
            !launch_value(reuse->description, &loop->step) ||
            !variance_is_uniform(&reuse->variance, loop->stmt))
            return ir_int(0);
        condition = condition_both(condition, QUOTE_EXPR("$1 > 0", loop->most));
        condition = condition_both(
            condition, condition_both(alias_relies_on(loop->first), alias_relies_on(loop->step)));
    }
    return condition;
}

/* Those that an iteration may have made when it gets to the load. */
static AccessList earlier_stores(const Reuse *reuse, const Access *load)
{
    const Loop *outermost = load->loop;
    while (outermost->outer != reuse->axes[AXIS_X])
        outermost = outermost->outer;
    AccessList stores = {0};
    bool is_past = false;
    FOR_EACH (access, reuse->description->accesses) {
        is_past |= *access == load;
        if ((*access)->writes && (!is_past || loop_contains(outermost, (*access)->loop)))
            LIST_PUSH(stores, *access);
    }
    return stores;
}

static IrExpr *can_stage(const Reuse *reuse, const Access *load)
{
    const Description *description = reuse->description;
    if (!load->place || !load->size || load->size > WIDEST_LOAD ||
        !is_known_at_launch(description, load->address.base) ||
        !range_of(description, load->address.sum).low)
        return ir_int(0);
    IrExpr *condition =
        condition_both(alias_relies_on(load->address),
                       alias_never(description, accesses_only(load), earlier_stores(reuse, load)));
    if (load->is_conditional || reuse->nest->domain.count)
        condition = condition_both(condition, alias_stays_in_block(description, load));
    return alias_settle(description, condition);
}

static void add_load(Staging *staging, const Access *load)
{
    const Reuse *reuse = staging->reuse;
    unsigned moves = reuse_moves(reuse, load) & (staging->has_one_row ? ALONG_X : ALONG_BOTH);
    if (moves == ALONG_BOTH || !value_depends_on(reuse->description, load->address, staging->loop))
        return;
    IrExpr *condition = can_stage(reuse, load);
    if (condition_fails(condition))
        return;
    staging->condition = condition_both(staging->condition, condition);
    FOR_EACH (stage, staging->stages) {
        if (access_is_same_place(stage->loads.items[0], load)) {
            LIST_PUSH(stage->loads, load);
            return;
        }
    }
    int axis = moves == ALONG_X ? AXIS_X : moves == ALONG_Y ? AXIS_Y : -1;
    bool runs_along_loop =
        axis < 0 || access_locality(load, staging->loop) > access_locality(load, reuse->axes[axis]);
    LIST_PUSH(staging->stages, (Stage){accesses_only(load), axis, runs_along_loop, 0});
}

static Staging stage_loop(const Reuse *reuse, const Loop *loop, bool has_one_row)
{
    Staging staging = {reuse, loop, has_one_row, .condition = is_teams_loop(reuse, loop)};
    staging.condition = alias_settle(reuse->description, staging.condition);
    FOR_EACH (load, reuse->loads)
        if ((*load)->loop == loop && !condition_fails(staging.condition))
            add_load(&staging, *load);
    return staging;
}

static unsigned count_along(const Staging *staging, int axis)
{
    unsigned count = 0;
    FOR_EACH (stage, staging->stages)
        count += stage->axis == axis;
    return count;
}

/* That with the most to stage. */
static Staging choose_loop(const Reuse *reuse)
{
    Staging best = {reuse, NULL, .condition = ir_int(0)};
    FOR_EACH (loop, reuse->description->loops) {
        if (*loop == reuse->axes[AXIS_X] || !loop_contains(reuse->axes[AXIS_X], *loop))
            continue;
        Staging staging = stage_loop(reuse, *loop, false);
        if (staging.stages.count > best.stages.count)
            best = staging;
    }
    return best;
}

IrExpr *stage_both_axes(const Reuse *reuse, Tiling *tiling)
{
    Staging staging = choose_loop(reuse);
    tiling->staged_loop = staging.loop;
    FOR_EACH (stage, staging.stages)
        LIST_PUSH(tiling->stages, *stage);
    return count_along(&staging, AXIS_X) && count_along(&staging, AXIS_Y) ? staging.condition
                                                                          : ir_int(0);
}

/* Sizes ---------------------------------------------------------------------------------------- */

/* One way to cut a nest: threads and iterations a thread along each axis, the size of the team, and
 * the most steps at a time. */
typedef struct {
    unsigned threads[TILED_AXES], each[TILED_AXES], team_size, depth;
} Cut;

static uint64_t widest_load(const Staging *staging)
{
    uint64_t widest = 1;
    FOR_EACH (stage, staging->stages)
        widest = stage->loads.items[0]->size > widest ? stage->loads.items[0]->size : widest;
    return widest;
}

/* There are two of each tile: one to compute from, and one to fill. */
static uint64_t team_bytes(const Tiling *tiling)
{
    uint64_t bytes = 0;
    FOR_EACH (stage, tiling->stages)
        bytes += 2 * stage->loads.items[0]->size * tiling->depth *
                 (stage_width(tiling, stage) + stage->padding);
    return bytes;
}

/* Returns NULL if the cut does not fit the target. */
static Tiling *make_tiling(const Staging *staging, Cut cut)
{
    enum { SHALLOWEST = 4 };
    const Reuse *reuse = staging->reuse;
    unsigned count = cut.each[AXIS_X] * cut.each[AXIS_Y],
             run = (unsigned)(WIDEST_LOAD / widest_load(staging));
    run = run & (run - 1) ? 1 : run < cut.each[AXIS_X] ? run : cut.each[AXIS_X];
    if (count > 1 && (count * reuse->live_bytes > reuse->nest->kernel->target->tile_bytes ||
                      count * reuse->size > LONGEST_CODE / 2 ||
                      count * block_size(reuse->nest->share->body) > LONGEST_CODE * 2))
        return NULL;
    Tiling *tiling = NEW(Tiling, reuse->description, {cut.threads[AXIS_X], cut.threads[AXIS_Y]},
                         {cut.each[AXIS_X], cut.each[AXIS_Y]}, cut.team_size, run, true,
                         staging->loop, .depth = cut.depth);
    FOR_EACH (stage, staging->stages) {
        LIST_PUSH(tiling->stages, *stage);
        LIST_LAST(tiling->stages).padding = stage->runs_along_loop && stage->axis >= 0 ? run : 0;
    }
    while (team_bytes(tiling) > reuse->nest->kernel->target->team_memory)
        if ((tiling->depth /= 2) < SHALLOWEST)
            return NULL;
    return tiling;
}

static void offer(Scheduling *scheduling, const Staging *staging, const Tiling *tiling,
                  IrExpr *benefit)
{
    Schedule schedule = tiling_schedule(scheduling, staging->reuse, tiling);
    schedule.condition = condition_both(schedule.condition, staging->condition);
    schedule.benefit = condition_both(schedule.benefit, benefit);
    schedule_offer(scheduling, schedule);
}

/* The same tile for the matrix unit, or NULL. Its loads from team memory need a certain padding,
 * and a thread's iterations along the first axis come in pairs. */
static Tiling *make_matrix_tiling(const Staging *staging, Cut cut)
{
    enum { STEPS = 8, PADDING = 4, PAIR = 2 };
    const Kernel *kernel = staging->reuse->nest->kernel;
    Tiling *tiling =
        kernel->target->has_matrix_unit && kernel->contracts ? make_tiling(staging, cut) : NULL;
    if (!tiling)
        return NULL;
    tiling->product = product_find(staging->reuse, tiling);
    tiling->run = PAIR;
    FOR_EACH (stage, tiling->stages)
        stage->padding = stage->axis < 0 ? 0 : PADDING;
    return tiling->product && tiling->depth >= STEPS &&
                   team_bytes(tiling) <= kernel->target->team_memory
               ? tiling
               : NULL;
}

/* Each operand is used along a whole side of the tile, so the largest tile is best that still
 * leaves a group for each unit, and that the loops fill for the most part. */
static void offer_blocks(Scheduling *scheduling, const Staging *staging)
{
    enum { SHORTEST_LOOP = 8 };
    static const Cut cuts[] = {
        {{16, 16}, {8, 8}, 256, 8}, {{16, 16}, {4, 4}, 256, 16}, {{8, 16}, {4, 2}, 128, 16}};
    static const Cut matrix_cuts[COUNT_OF(cuts)] = {
        {{16, 8}, {8, 8}, 128, 8}, {{8, 16}, {8, 4}, 128, 16}, {{8, 16}, {4, 2}, 128, 16}};
    const Reuse *reuse = staging->reuse;
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        const Tiling *tiling = make_matrix_tiling(staging, matrix_cuts[i]);
        tiling = tiling ? tiling : make_tiling(staging, cuts[i]);
        if (!tiling)
            continue;
        IrExpr *benefit = QUOTE_EXPR("$1 >= $2", staging->loop->most, (int)SHORTEST_LOOP);
        for (int axis = 0; axis < TILED_AXES; axis++)
            benefit =
                condition_both(benefit, QUOTE_EXPR("$1 >= $2", reuse_count(reuse, axis),
                                                   (int)(tiling_width(tiling, axis) * 3 / 4)));
        if (i + 1 < COUNT_OF(cuts))
            benefit = condition_both(benefit, QUOTE_EXPR("$1 >= ompicc_launch_units()",
                                                         tiling_groups(reuse->nest, tiling)));
        offer(scheduling, staging, tiling, benefit);
    }
}

/* The one loop in an iteration, unless it stores: then the threads' stores would be as scattered as
 * their loads were. */
static const Loop *only_inner_loop(const Reuse *reuse)
{
    const Loop *only = NULL;
    FOR_EACH (loop, reuse->description->loops) {
        if ((*loop)->outer == reuse->axes[AXIS_X] && only)
            return NULL;
        only = (*loop)->outer == reuse->axes[AXIS_X] ? *loop : only;
    }
    return only && !usage_of_stmt(only->stmt).writes_memory ? only : NULL;
}

/* With a thread a row there is nothing to reuse. But the team's loads are side by side where the
 * threads' own would be a row apart, and where rows are few, more threads fetch than compute. */
static void offer_rows(Scheduling *scheduling, const Staging *staging)
{
    enum {
        TILE_BYTES = 16384,
        MOST_ROWS = 128,
        FEWEST_ROWS = 8,
        HELPED_TEAM = 256,
        DEEPEST = 256,
        SHORTEST_LOOP = 32
    };
    const Reuse *reuse = staging->reuse;
    bool is_strided = false;
    FOR_EACH (stage, staging->stages)
        is_strided |= stage->axis == AXIS_X && stage->runs_along_loop;
    IrExpr *iterations = nest_iterations(reuse->nest, reuse->description);
    for (unsigned rows = MOST_ROWS; rows >= FEWEST_ROWS; rows /= 4) {
        unsigned depth = DEEPEST;
        while (depth * rows * widest_load(staging) > TILE_BYTES)
            depth /= 2;
        const Tiling *tiling = make_tiling(
            staging, (Cut){{rows, 1}, {1, 1}, rows == MOST_ROWS ? rows : HELPED_TEAM, depth});
        if (!tiling || (!is_strided && rows == MOST_ROWS))
            continue;
        IrExpr *benefit = QUOTE_EXPR("$1 >= $2 && $3 >= $4", staging->loop->most,
                                     (int)(depth > SHORTEST_LOOP ? depth : SHORTEST_LOOP),
                                     reuse_count(reuse, AXIS_X), (int)(rows * 3 / 4));
        IrExpr *fills = QUOTE_EXPR("$1 * $2 >= ompicc_launch_units()",
                                   tiling_groups(reuse->nest, tiling), rows == FEWEST_ROWS ? 4 : 1);
        if (is_strided || rows > FEWEST_ROWS)
            benefit = condition_both(benefit, fills);
        if (!is_strided)
            benefit = condition_both(benefit, QUOTE_EXPR("$1 < ompicc_launch_units() * $2",
                                                         iterations, 2 * HELPED_TEAM));
        offer(scheduling, staging, tiling, benefit);
    }
}

void schedule_stage(Scheduling *scheduling)
{
    Reuse reuse;
    if (!reuse_find(scheduling, &reuse))
        return;
    Staging staging = choose_loop(&reuse);
    if (count_along(&staging, AXIS_X) && count_along(&staging, AXIS_Y)) {
        offer_blocks(scheduling, &staging);
        return;
    }
    const Loop *loop = only_inner_loop(&reuse);
    if (!loop || reuse.nest->domain.count)
        return;
    staging = stage_loop(&reuse, loop, true);
    if (count_along(&staging, AXIS_X))
        offer_rows(scheduling, &staging);
}
