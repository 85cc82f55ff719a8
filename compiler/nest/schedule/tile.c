/* Tiles in registers. Where neighbouring iterations run the same inner loop and load some of the
 * same things in it, a thread runs several in step, and the vendor's compiler loads those once. */
#include "nest/schedule/reuse.h"

#include "base/arena.h"

enum { SHORT_LOOP = 40, LONGEST_CODE = 8000, TEAM_SIZE = 128, WIDTH = 32, THREADS_A_UNIT = 512 };

/* As many iterations as are likely to stay in registers. */
static unsigned iterations_a_thread(const Reuse *reuse)
{
    unsigned count = reuse->size <= SHORT_LOOP ? 32
                     : reuse->size <= 100      ? 8
                     : reuse->size <= 250      ? 4
                                               : 1;
    while (count > 1 && count * reuse->live_bytes > reuse->nest->kernel->target->tile_bytes / 4)
        count /= 2;
    return count;
}

static bool choose_sizes(const Reuse *reuse, Tiling *tiling)
{
    unsigned count = iterations_a_thread(reuse), shared = 0;
    FOR_EACH (load, reuse->loads)
        shared |= ~reuse_moves(reuse, *load) & (reuse->axes[AXIS_Y] ? ALONG_BOTH : ALONG_X);
    if (shared == ALONG_BOTH) {
        tiling->each[AXIS_X] = count >= 16 ? 4 : count > 1 ? 2 : 1;
        tiling->each[AXIS_Y] = count / tiling->each[AXIS_X];
    } else if (shared) {
        tiling->each[shared == ALONG_Y] = count < 4 ? count : 4;
    }
    count = tiling->each[AXIS_X] * tiling->each[AXIS_Y];
    return count > 1 && block_size(reuse->nest->share->body) * count < LONGEST_CODE;
}

void schedule_tile(Scheduling *scheduling)
{
    Reuse reuse;
    const Tiling *first = scheduling->schedules.items[0].tiling;
    if ((first && first->each[AXIS_X] > 1) || !reuse_find(scheduling, &reuse))
        return;
    unsigned width = reuse.axes[AXIS_Y] ? WIDTH : TEAM_SIZE;
    Tiling *tiling = NEW(Tiling, reuse.description, {width, TEAM_SIZE / width}, {1, 1}, TEAM_SIZE,
                         1, .unrolls = reuse.size <= SHORT_LOOP);
    if (!choose_sizes(&reuse, tiling))
        return;
    Schedule schedule = tiling_schedule(scheduling, &reuse, tiling);
    schedule.benefit =
        condition_both(schedule.benefit,
                       QUOTE_EXPR("$1 >= $2 && $3 >= $4 && $5 >= ompicc_launch_units() * $6",
                                  reuse_count(&reuse, AXIS_X), (int)(tiling->each[AXIS_X] * WIDTH),
                                  reuse_count(&reuse, AXIS_Y),
                                  (int)(tiling->each[AXIS_Y] * tiling->threads[AXIS_Y]),
                                  tiling_groups(reuse.nest, tiling), THREADS_A_UNIT / TEAM_SIZE));
    schedule_offer(scheduling, schedule);
}
