/* Atomic additions to few places make all threads queue for those. So a team adds among itself
 * first, and goes to the device's memory once. That is one of the orders in which the atomics could
 * have happened, provided that nothing else looks at those places meanwhile.
 *
 * Where nobody wants the old value, the team adds into its own copy of the array. Where one counter
 * hands out slots, the team first counts how many it needs, and reserves them all. */
#include "nest/schedule/schedule.h"

#include "base/arena.h"
#include "ir/flow.h"
#include "nest/describe/dependence.h"

enum { ITERATIONS_A_THREAD = 8, MOST_ARRAYS = 4 };

static bool adds(const Access *access)
{
    IrBuiltin builtin = access->stmt->kind == IR_EFFECT ? access->stmt->builtin : IR_BUILTIN_COUNT;
    return !access->place && access->address.base &&
           (builtin == IR_BUILTIN_ompicc_atomic_add32 ||
            builtin == IR_BUILTIN_ompicc_atomic_add64 ||
            builtin == IR_BUILTIN_ompicc_atomic_add_float ||
            builtin == IR_BUILTIN_ompicc_atomic_add_double);
}

static bool wants_old_value(const Usage *usage, const IrStmt *atomic)
{
    return atomic->target && (atomic->target->kind != IR_VARIABLE ||
                              table_get(&usage->read, atomic->target->variable));
}

static IrExpr *is_left_alone(const Description *description, AccessList own)
{
    AccessList others = {0};
    FOR_EACH (access, description->accesses) {
        bool is_own = false;
        FOR_EACH (one, own)
            is_own |= *one == *access;
        if (!is_own)
            LIST_PUSH(others, *access);
    }
    return alias_settle(description, alias_never(description, own, others));
}

static IrExpr *is_large(const Nest *nest, IrExpr *iterations)
{
    return QUOTE_EXPR("$1 >= ompicc_launch_units() * $2", iterations,
                      (int)(nest->kernel->target->group_size * ITERATIONS_A_THREAD));
}

/* Copies in team memory ------------------------------------------------------------------------ */

/* All the additions through the access's capture, if it is the first and they are alike. */
static AccessList additions_like(const Description *description, const Usage *usage,
                                 const Access *first)
{
    AccessList like = {0};
    const IrExpr *base = first->address.base;
    if (!adds(first) || base->kind != IR_VARIABLE ||
        !table_get(&description->captures, base->variable))
        return like;
    FOR_EACH (next, description->accesses) {
        const Access *access = *next;
        if (!access->address.base || !ir_same_expr(access->address.base, base))
            continue;
        if (!adds(access) || access->stmt->builtin != first->stmt->builtin ||
            wants_old_value(usage, access->stmt) || (!like.count && access != first))
            return (AccessList){0};
        LIST_PUSH(like, access);
    }
    return like;
}

/* The shorter the arrays are, the more copies of them fit, and the fewer threads share each. */
static void offer_copies(Scheduling *scheduling, Schedule schedule, Privatisation all,
                         IrExpr *iterations)
{
    static const unsigned replicas[] = {32, 4, 1};
    const OmpiccTarget *target = scheduling->kernel->target;
    uint64_t bytes = target->cached_bytes;
    while (bytes * all.arrays.count > target->team_memory - target->cached_bytes / 4)
        bytes /= 2;
    for (size_t i = 0; i < COUNT_OF(replicas); i++) {
        bool is_last = i + 1 == COUNT_OF(replicas);
        IrExpr *fits = ir_int(!is_last);
        FOR_EACH (array, all.arrays)
            fits = (is_last ? condition_either : condition_both)(
                fits,
                QUOTE_EXPR("ompicc_block_end($1) - ($2)$1 <= $3", array->items[0]->address.base,
                           IR_LONG, (int64_t)(bytes / replicas[i])));
        Schedule sized = schedule;
        sized.privatisation = NEW(Privatisation, all.arrays, bytes, replicas[i]);
        sized.benefit = condition_both(condition_both(is_large(schedule.nest, iterations), fits),
                                       schedule.benefit);
        schedule_offer(scheduling, sized);
    }
}

/* A CPU's team is one thread, whose copies are on its stack and need no atomics. It clears them and
 * adds them up, which takes a few times less for an element than one atomic does. */
static void offer_own_copies(Scheduling *scheduling, Schedule schedule, Privatisation all,
                             IrExpr *iterations)
{
    enum { BYTES_AN_ITERATION = 32 };
    uint64_t bytes = OMPICC_SCHEDULE_STACK_BYTES / 2 / all.arrays.count;
    IrExpr *repays = ir_int(0);
    FOR_EACH (array, all.arrays) {
        IrExpr *size =
            QUOTE_EXPR("ompicc_block_end($1) - ($2)$1", array->items[0]->address.base, IR_LONG);
        repays = condition_either(
            repays, QUOTE_EXPR("$1 <= $2 && $1 * ompicc_launch_units() <= $3 * $4", size,
                               (int64_t)bytes, iterations, (int)BYTES_AN_ITERATION));
    }
    schedule.privatisation = NEW(Privatisation, all.arrays, bytes, 1);
    schedule.benefit = condition_both(repays, schedule.benefit);
    schedule_offer(scheduling, schedule);
}

static void privatise(Scheduling *scheduling, Schedule schedule, IrExpr *iterations)
{
    const Description *description = schedule.description;
    Usage usage = usage_of_block(nest_code(schedule.nest));
    Privatisation all = {0};
    FOR_EACH (access, description->accesses) {
        AccessList like = additions_like(description, &usage, *access);
        IrExpr *is_alone = like.count ? is_left_alone(description, like) : ir_int(0);
        if (condition_fails(is_alone) || all.arrays.count == MOST_ARRAYS || !like.items[0]->loop)
            continue;
        LIST_PUSH(all.arrays, like);
        schedule.condition = condition_both(schedule.condition, is_alone);
    }
    schedule.kind = OMPICC_SCHEDULE_PRIVATISED;
    if (all.arrays.count)
        (scheduling->kernel->target->is_cpu ? offer_own_copies : offer_copies)(scheduling, schedule,
                                                                               all, iterations);
}

/* Reservations --------------------------------------------------------------------------------- */

/* The code up to the atomic is run twice, so it must store nothing. Returns NULL otherwise. */
static const Access *find_counter(const Nest *nest, const Description *description)
{
    const Access *counter = NULL;
    FOR_EACH (next, description->accesses) {
        const Access *access = *next;
        if (counter ? !access->place : access->writes && !adds(access))
            return NULL;
        counter = counter || !access->writes ? counter : access;
    }
    Usage usage = usage_of_block(nest->share->body);
    bool is_counter =
        counter && counter->loop == nest_loop(nest, description, nest_depth(nest) - 1) &&
        counter->stmt->target && ir_is_integer(counter->stmt->target->type) &&
        wants_old_value(&usage, counter->stmt) && launch_value(description, &counter->address);
    return is_counter ? counter : NULL;
}

static void reserve(Scheduling *scheduling, Schedule schedule, IrExpr *iterations)
{
    const Nest *nest = schedule.nest;
    const Access *counter = find_counter(nest, schedule.description);
    if (!counter || nest->after.count || nest->share->other.count ||
        flow_has_entrance(nest->share->body) ||
        dependence_in_variables(nest->share->body, nest->after))
        return;
    IrExpr *is_fixed = alias_settle(schedule.description, alias_relies_on(counter->address));
    schedule.kind = OMPICC_SCHEDULE_RESERVING;
    schedule.counter = counter;
    schedule.condition =
        condition_both(condition_both(schedule.condition, is_fixed),
                       is_left_alone(schedule.description, accesses_only(counter)));
    schedule.benefit = condition_both(schedule.benefit, is_large(nest, iterations));
    schedule_take_runs(&schedule, iterations, ITERATIONS_A_THREAD);
    schedule_offer(scheduling, schedule);
}

static bool has_atomic(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_EFFECT;
}

void schedule_combine_atomics(Scheduling *scheduling)
{
    const Nest *normal = scheduling->normal;
    if (!ir_any_stmt(normal->share->body, has_atomic, NULL) || nest_is_scan(normal) ||
        (normal->has_inner_regions && !scheduling->lifted.count))
        return;
    Nest *nest = order_move_loop(normal, order_fastest_loop(normal), nest_depth(normal) - 1);
    Schedule schedule = schedule_of_normal(scheduling, nest);
    schedule.description = nest_describe(nest);
    IrExpr *iterations = nest_iterations(nest, schedule.description);
    if (!iterations)
        return;
    if (!nest->kernel->target->is_cpu)
        reserve(scheduling, schedule, iterations);
    privatise(scheduling, schedule, iterations);
}
