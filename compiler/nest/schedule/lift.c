/* Most programs share the outer loop of a nest and forget `collapse`. That leaves a GPU with few
 * threads, each on a row of its own, where it wants many, side by side in memory. So an inner loop
 * is lifted into the grid. It may be several loops with one range, at any depth:
 *
 *     share (i)                                share (i, j)
 *         for (j) c[i][j] = 0;                     c[i][j] = 0;
 *         for (k)                       ->         for (k)
 *             x = a[i][k];                             x = a[i][k];
 *             for (j) c[i][j] += x * ...               c[i][j] += x * ...
 *
 * That is a fusion and an interchange at once, and one test makes it legal: the new loop must be
 * free of dependences. Then all that has to do with one `j` keeps its order, and no other order
 * matters. What stands outside the old loops is repeated for each `j`, so it may only compute
 * variables. A loop whose range moves with the outer ones gets the whole of it, and a domain. */
#include "nest/schedule/schedule.h"

#include "base/arena.h"
#include "ir/flow.h"
#include "nest/describe/dependence.h"
#include "nest/describe/reduction.h"

/* A loop that is known to be shorter is better unrolled. */
enum { SHORTEST_LIFTED = 16, MOST_LIFTED = 4, THREADS_A_UNIT = 2048 };

typedef LIST(const Loop *) LoopList;

typedef struct {
    const Nest *nest;
    const Description *description;
    const Loop *innermost; /* Of the grid. */
    LoopList loops;        /* Those that are to become one. */
    IrVariable *variable;
} Lifting;

static bool is_liftable(const Loop *loop)
{
    return loop->counter && !loop->stmt->other.count && ir_is_integer(loop->variable->type) &&
           loop->most && condition_holds(condition_both(loop->first.assumes, loop->step.assumes));
}

static bool have_one_range(const Loop *a, const Loop *b)
{
    return polynomial_equal(a->first.sum, b->first.sum) &&
           polynomial_equal(a->step.sum, b->step.sum) &&
           polynomial_equal(a->count.sum, b->count.sum);
}

static const Loop *lifted_around(const Lifting *lifting, const Loop *inner)
{
    FOR_EACH (loop, lifting->loops)
        if (loop_contains(*loop, inner))
            return *loop;
    return NULL;
}

static bool holds_lifted(const Lifting *lifting, const Loop *outer)
{
    FOR_EACH (loop, lifting->loops)
        if (loop_contains(outer, *loop))
            return true;
    return false;
}

/* Each store needs a loop around it. Of several, that which walks through memory is taken. */
static bool gather_loops(Lifting *lifting)
{
    FOR_EACH (next, lifting->description->accesses) {
        const Access *store = *next;
        if (!store->writes || !loop_contains(lifting->innermost, store->loop) ||
            lifted_around(lifting, store->loop))
            continue;
        const Loop *best = NULL;
        for (const Loop *loop = store->loop; loop != lifting->innermost; loop = loop->outer)
            if (is_liftable(loop) && have_one_range(loop, lifting->loops.items[0]) &&
                !holds_lifted(lifting, loop) &&
                polynomial_mentions(store->address.sum, loop->counter) &&
                (!best || access_locality(store, loop) >= access_locality(store, best)))
                best = loop;
        if (!best)
            return false;
        LIST_PUSH(lifting->loops, best);
    }
    return true;
}

static bool is_lifted(const IrStmt *stmt, const void *context)
{
    const Lifting *lifting = context;
    FOR_EACH (loop, lifting->loops)
        if ((*loop)->stmt == stmt)
            return true;
    return false;
}

/* Whether all that stands outside the loops can be done again for each iteration, at little cost.
 */
static bool is_repeatable(const Lifting *lifting, IrBlock block, const Table *declared)
{
    FOR_EACH (next, block) {
        IrStmt *stmt = *next;
        if (is_lifted(stmt, lifting)) {
            if (dependence_in_variables(stmt->body, lifting->nest->after))
                return false;
            continue;
        }
        IrStmt own = *stmt;
        own.body = own.other = (IrBlock){0};
        Usage usage = usage_of_stmt(&own);
        bool is_loop = stmt->kind == IR_LOOP || stmt->kind == IR_CONSTRUCT;
        if (usage.is_impure || usage.writes_memory || usage.addressed.entries ||
            stmt->kind == IR_LABEL || stmt->kind == IR_GOTO ||
            (is_loop && !ir_any_stmt(stmt->body, is_lifted, lifting)) ||
            (stmt->kind == IR_DECLARE && stmt->variable->type->kind == IR_ARRAY))
            return false;
        FOR_EACH (variable, usage.writes)
            if (!table_get(declared, *variable))
                return false;
        FOR_EACH (variable, usage.reads)
            if (reduction_of_variable(lifting->nest->after, *variable))
                return false;
        if (!is_repeatable(lifting, stmt->body, declared) ||
            !is_repeatable(lifting, stmt->other, declared))
            return false;
    }
    return true;
}

/* A variable from outside the loops that they could reach by its address would be copied too. */
static bool takes_outer_address(const Lifting *lifting, const Table *declared)
{
    FOR_EACH (loop, lifting->loops) {
        Usage usage = usage_of_stmt((*loop)->stmt);
        Table own = declared_variables((*loop)->stmt->body);
        FOR_EACH (variable, usage.reads)
            if (table_get(&usage.addressed, *variable) && table_get(declared, *variable) &&
                !table_get(&own, *variable))
                return true;
    }
    return false;
}

/* The block with each of the loops replaced by one iteration. It shares the rest with the old. */
static IrBlock without_loops(const Lifting *lifting, IrBlock block)
{
    IrBlock result = {0};
    FOR_EACH (next, block) {
        IrStmt *stmt = *next;
        IrBuilder out = {lifting->nest->kernel->unit, &result, stmt->at};
        if (is_lifted(stmt, lifting)) {
            IrVariable *variable = stmt->construct->variables.items[0];
            if (variable != lifting->variable) {
                ir_emit(&out, IR_DECLARE)->variable = variable;
                QUOTE(&out, "$1 = $2;", variable, lifting->variable);
            }
            flow_emit_iteration(&out, stmt->body);
            continue;
        }
        if (ir_any_stmt(block_of(stmt), is_lifted, lifting)) {
            stmt = arena_copy(stmt, sizeof *stmt);
            stmt->body = without_loops(lifting, stmt->body);
            stmt->other = without_loops(lifting, stmt->other);
        }
        LIST_PUSH(result, stmt);
    }
    return result;
}

static bool is_affine_in_grid(const Lifting *lifting, Polynomial sum)
{
    for (const Loop *loop = lifting->innermost; loop; loop = loop->outer) {
        Polynomial stride;
        if (!polynomial_split(sum, loop->counter, &stride, &sum) ||
            !is_known_at_launch(lifting->description, polynomial_expr(stride, IR_LONG)))
            return false;
    }
    return is_known_at_launch(lifting->description, polynomial_expr(sum, IR_LONG));
}

/* Adds the loop to the nest's own. Returns false if the launch cannot know its range. */
static bool add_dimension(const Lifting *lifting, Nest *nest)
{
    const Description *description = lifting->description;
    const Loop *loop = lifting->loops.items[0];
    IrType *type = loop->variable->type, *step = type->size > 4 ? IR_LONG : IR_INT;
    Polynomial first = loop->first.sum, count = loop->count.sum;
    if (!launch_value(description, &loop->step))
        return false;
    if (!launch_value(description, &loop->first) || !launch_value(description, &loop->count)) {
        Polynomial end = polynomial_add(first, loop_unclamped_count(loop));
        if (!polynomial_equal(loop->step.sum, polynomial_constant(1)) ||
            !is_affine_in_grid(lifting, first) || !is_affine_in_grid(lifting, end))
            return false;
        IrExpr *low = range_of(description, first).low, *high = range_of(description, end).high;
        if (!low || !high)
            return false;
        if (!launch_value(description, &loop->first))
            LIST_PUSH(nest->domain,
                      QUOTE_EXPR("$1 >= $2", loop->variable,
                                 nest_number(nest, description, first, IR_LONG, NULL)));
        if (!is_known_at_launch(description, polynomial_expr(end, IR_LONG)))
            LIST_PUSH(nest->domain, QUOTE_EXPR("$1 < $2", loop->variable,
                                               nest_number(nest, description, end, IR_LONG, NULL)));
        nest->condition = condition_both(
            nest->condition, QUOTE_EXPR("$1 >= 0 && $2 <= $3", low, high, (int)INT32_MAX));
        first = polynomial_factor(low);
        count = polynomial_factor(number_max(ir_int(0), QUOTE_EXPR("$1 - $2", high, low)));
    }
    share_add_dimension(nest->share,
                        (Dimension){loop->variable,
                                    nest_number(nest, description, count, IR_LONG, NULL),
                                    nest_number(nest, description, first, type, NULL),
                                    nest_number(nest, description, loop->step.sum, step, NULL)});
    IrExpr *relied = condition_both(alias_relies_on(loop->first), alias_relies_on(loop->step));
    nest->condition = alias_settle(
        description,
        condition_both(nest->condition, condition_both(relied, alias_relies_on(loop->count))));
    return true;
}

/* Returns NULL if that cannot be shown to be right. */
static Nest *lift(Lifting *lifting)
{
    const Nest *old = lifting->nest;
    const Loop *loop = lifting->loops.items[0];
    Table declared = declared_variables(old->share->body);
    if (!gather_loops(lifting) || !is_repeatable(lifting, old->share->body, &declared) ||
        takes_outer_address(lifting, &declared))
        return NULL;
    Nest *nest = nest_without_loops(old);
    for (size_t i = 0; i < nest_depth(old); i++)
        share_add_dimension(nest->share, share_dimension(old->share, i));
    if (!add_dimension(lifting, nest))
        return NULL;
    nest->share->body = without_loops(lifting, old->share->body);

    IrBlock concurrent = {0};
    if (lifting->loops.count == 1 && loop->stmt->construct->is_concurrent &&
        loop->outer == lifting->innermost)
        concurrent = loop->stmt->body;
    else if (flow_exits(loop->stmt->body) & EXIT_JUMP)
        return NULL;
    const Description *description = nest_describe(nest);
    nest->condition = condition_both(
        nest->condition,
        dependence_free(description, description_loop(description, loop->variable), concurrent));
    return condition_fails(nest->condition) ? NULL : nest;
}

/* A loop that does not walk through memory only adds threads, which the grid may have enough of. */
static IrExpr *lifting_pays(const Scheduling *scheduling, const Description *description,
                            const Nest *lifted)
{
    const Nest *old = scheduling->normal;
    if (old->has_inner_regions || order_fastest_loop(lifted) >= nest_depth(scheduling->written))
        return ir_int(1);
    IrExpr *iterations = ir_integer(IR_LONG, 1);
    for (size_t i = 0; i < nest_depth(scheduling->written); i++) {
        const Loop *loop = nest_loop(old, description, i);
        iterations = loop->most ? ir_binary(IR_MULTIPLY, iterations, loop->most) : iterations;
    }
    return QUOTE_EXPR("$1 < ompicc_launch_units() * $2", iterations, (int)THREADS_A_UNIT);
}

/* The dependence test would pass such a loop on the condition that it hardly runs, and it would
 * take the place of one that is worth lifting. */
static bool stores_to_one_place(const Description *description, const Loop *loop)
{
    FOR_EACH (access, description->accesses)
        if ((*access)->writes && (*access)->place && loop_contains(loop, (*access)->loop) &&
            !value_depends_on(description, (*access)->address, loop))
            return !loop->stmt->construct->is_concurrent;
    return false;
}

static bool lift_one(Scheduling *scheduling)
{
    const Nest *nest = scheduling->normal;
    const Description *description = nest_describe(nest);
    const Loop *innermost = nest_loop(nest, description, nest_depth(nest) - 1);
    FOR_EACH (next, description->loops) {
        const Loop *loop = *next;
        if (loop == innermost || !loop_contains(innermost, loop) || !is_liftable(loop) ||
            stores_to_one_place(description, loop) ||
            (loop->most->kind == IR_INTEGER_CONSTANT && loop->most->integer < SHORTEST_LIFTED &&
             !(loop->stmt->construct->is_concurrent && nest->has_inner_regions)))
            continue;
        Lifting lifting = {nest, description, innermost, .variable = loop->variable};
        LIST_PUSH(lifting.loops, loop);
        Nest *lifted = lift(&lifting);
        if (lifted) {
            scheduling->lifting_pays = lifting_pays(scheduling, description, lifted);
            scheduling->normal = lifted;
            LIST_PUSH(scheduling->lifted, loop->variable);
            return true;
        }
    }
    return false;
}

/* An iteration that starts with what the last one left in a variable must not be repeated. */
void schedule_lift_loops(Scheduling *scheduling)
{
    const Nest *nest = scheduling->normal;
    if (nest_is_scan(nest) || nest->share->other.count ||
        dependence_in_variables(nest->share->body, nest->after))
        return;
    while (scheduling->lifted.count < MOST_LIFTED && lift_one(scheduling))
        continue;
}
