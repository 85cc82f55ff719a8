/* Blocks in vector registers, for a CPU. One iteration's sum is a chain that a core cannot speed up
 * without changing its order, but the sums of neighbouring iterations are side by side in a vector.
 * So a thread takes a whole tile, packs the operands of some steps of the inner loop, and goes
 * through those steps with a few rows of a few vectors of iterations at a time.
 *
 * The packed operands are those that a GPU would stage, under the same conditions. Each iteration
 * does its own arithmetic in its own order, so results keep their bits. */
#include "nest/schedule/reuse.h"

#include "base/arena.h"

enum {
    TILE = 64,
    DEPTH = 64,
    ROW_BYTES = 64, /* Of a block: a cache line, and one to four vectors. */
    MOST_ROWS = 4,
    LONGEST_LOOP_BODY = 250,
    SHORTEST_LOOP = 8,
    UNITS_A_TILE = 4 /* A core with a tile is faster than this many without. */
};

static bool is_staged(const Tiling *tiling, const Access *load)
{
    FOR_EACH (stage, tiling->stages)
        FOR_EACH (staged, stage->loads)
            if (*staged == load)
                return true;
    return false;
}

/* Vectors want packed operands, and a loop that leaves memory as it is. */
static bool can_use_vectors(const Reuse *reuse, const Tiling *tiling)
{
    FOR_EACH (access, reuse->description->accesses)
        if (loop_contains(tiling->staged_loop, (*access)->loop) &&
            ((*access)->writes ||
             ((reuse_moves(reuse, *access) & ALONG_X) && !is_staged(tiling, *access))))
            return false;
    return block_size(tiling->staged_loop->stmt->body) <= LONGEST_LOOP_BODY;
}

/* A block takes its copies of the variables from the tile's by assignment, and the tile's are on
 * the stack. Half of that is left for the blocks, and for what finds the iterations. */
static bool can_copy_variables(const Reuse *reuse, const Tiling *tiling)
{
    IrBlock body = reuse->nest->share->body;
    Usage usage = usage_of_block(body);
    Table declared = declared_variables(body),
          in_loop = declared_variables(tiling->staged_loop->stmt->body);
    uint64_t bytes = 0;
    FOR_EACH (stage, tiling->stages)
        bytes += stage->loads.items[0]->size * DEPTH * (TILE + stage->padding);
    FOR_EACH (variable, usage.writes) {
        if (table_get(&declared, *variable) && !ir_is_scalar((*variable)->type))
            return false;
        bytes += table_get(&in_loop, *variable) ? 0 : (*variable)->type->size * TILE * TILE;
    }
    return !usage.addressed.entries && bytes <= OMPICC_SCHEDULE_STACK_BYTES / 2;
}

static void choose_block(const Reuse *reuse, Tiling *tiling)
{
    uint64_t widest = sizeof(float);
    FOR_EACH (stage, tiling->stages)
        if (stage->axis == AXIS_X && stage->loads.items[0]->size > widest)
            widest = sizeof(double);
    tiling->block[AXIS_X] = (unsigned)(ROW_BYTES / widest);
    tiling->block[AXIS_Y] = reuse->live_bytes <= sizeof(double) ? MOST_ROWS : MOST_ROWS / 2;
    /* Rows of a power of two bytes would share few of the cache's sets. */
    FOR_EACH (stage, tiling->stages)
        stage->padding = stage->axis == AXIS_X ? tiling->block[AXIS_X] : 0;
}

void schedule_block(Scheduling *scheduling)
{
    Reuse reuse;
    if (!reuse_find(scheduling, &reuse))
        return;
    Tiling *tiling = NEW(Tiling, reuse.description, {1, 1}, {TILE, TILE}, 1, TILE, .depth = DEPTH);
    IrExpr *condition = stage_both_axes(&reuse, tiling);
    if (condition_fails(condition) || !can_use_vectors(&reuse, tiling))
        return;
    choose_block(&reuse, tiling);
    if (!can_copy_variables(&reuse, tiling))
        return;
    Schedule schedule = tiling_schedule(scheduling, &reuse, tiling);
    schedule.kind = OMPICC_SCHEDULE_BLOCKED;
    schedule.condition = condition_both(schedule.condition, condition);
    schedule.benefit = condition_both(
        schedule.benefit,
        QUOTE_EXPR("$1 >= $2 && $3 >= $4 && $5 >= $6 && $7 * $8 >= ompicc_launch_units()",
                   tiling->staged_loop->most, (int)SHORTEST_LOOP, reuse_count(&reuse, AXIS_X),
                   (int)tiling->block[AXIS_X] / 2, reuse_count(&reuse, AXIS_Y),
                   (int)tiling->block[AXIS_Y], schedule.groups, (int)UNITS_A_TILE));
    schedule_offer(scheduling, schedule);
}
