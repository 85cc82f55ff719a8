/* Which loop goes along which axis, and how many iterations of a short body a thread takes. */
#include "nest/schedule/schedule.h"

#include "ir/builtin.h"

/* A scattered store costs more than a scattered load, which caches soften. */
enum { LOAD_WEIGHT = 2, STORE_WEIGHT = 3, INNER_WEIGHT = 4 };
enum { REPEATS = 4, LONGEST_REPEATED = 250, MOST_COSTLY_CALLS = 2 };

Nest *order_move_loop(const Nest *nest, size_t from, size_t to)
{
    Nest *moved = nest_without_loops(nest);
    for (size_t i = 0, next = 0; i < nest_depth(nest); i++) {
        next += i != to && next == from;
        share_add_dimension(moved->share, share_dimension(nest->share, i == to ? from : next++));
    }
    return moved;
}

size_t order_fastest_loop(const Nest *nest)
{
    const Description *description = nest_describe(nest);
    size_t fastest = 0;
    unsigned best = 0;
    for (size_t i = 0; i < nest_depth(nest); i++) {
        unsigned score = 0;
        FOR_EACH (access, description->accesses)
            score += access_locality(*access, nest_loop(nest, description, i)) *
                     ((*access)->writes ? STORE_WEIGHT : LOAD_WEIGHT) *
                     (nest_is_inner(nest, *access) ? INNER_WEIGHT : 1);
        if (score >= best) {
            best = score;
            fastest = i;
        }
    }
    return fastest;
}

/* The loop that walks through memory goes innermost, so that a nest that is written column by
 * column is as fast as one that is written row by row. */
void schedule_interchange(Scheduling *scheduling)
{
    bool normal_is_alike = scheduling->normal && !scheduling->is_split && !scheduling->is_joined &&
                           !scheduling->lifted.count;
    for (size_t i = scheduling->schedules.count; i-- > 0;) {
        Schedule schedule = scheduling->schedules.items[i];
        const Nest *nest = schedule.nest;
        if (!nest || schedule.chunk || nest_depth(nest) == 1)
            continue;
        size_t fastest = order_fastest_loop(normal_is_alike ? scheduling->normal : nest);
        if (fastest == nest_depth(nest) - 1)
            continue;
        schedule.nest = order_move_loop(nest, fastest, nest_depth(nest) - 1);
        if (!schedule.keeps_order) {
            scheduling->schedules.items[i] = schedule;
            continue;
        }
        schedule.keeps_order = false;
        schedule.condition = condition_both(schedule.condition, scheduling->any_order);
        if (!condition_fails(schedule.condition))
            schedule_insert(scheduling, i, schedule);
    }
}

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
static bool waits_for_memory(const Nest *nest)
{
    IrBlock body = nest->share->body;
    CostlyCalls calls = {0};
    ir_walk_block(body, count_costly_calls, &calls);
    return block_size(body) <= LONGEST_REPEATED && calls.count <= MOST_COSTLY_CALLS &&
           !(reach_of_block(&nest->kernel->reach, body) & (REACH_LOOP | REACH_STATE | REACH_FENCE));
}

/* Several iterations a thread put more loads in flight, and let a stencil's rows share theirs. */
void schedule_repeat(Scheduling *scheduling)
{
    FOR_EACH (schedule, scheduling->schedules) {
        const Nest *nest = schedule->nest;
        if (nest && !schedule->chunk && !nest->share->other.count &&
            !nest_assigns_own_variable(nest) && waits_for_memory(nest))
            schedule->repeats = REPEATS;
    }
}
