/* A loop with `reduction(inscan)` has two phases, and only its running totals pass from one
 * iteration to the next. The lowering leaves it as one thread would run it:
 *
 *     inclusive:   copy = 0; input; reduce copy into total; copy = total; output
 *     exclusive:   copy = total; output; copy = 0; input; then reduce copy into total
 *
 * Here the phases are cut out of that, so that a team can run all its inputs first. */
#include "nest/schedule/schedule.h"

#include "base/arena.h"
#include "ir/flow.h"
#include "nest/describe/dependence.h"

enum { MOST_A_THREAD = 16, SHORTEST_SCAN = 256 };

static bool is_reset(const IrStmt *stmt, IrBlock reduces)
{
    return stmt->is_setup && stmt->kind == IR_ASSIGN && !stmt->value->operands.count &&
           !ir_is_place(stmt->value) && stmt->target->kind == IR_VARIABLE &&
           reduction_of_variable(reduces, stmt->target->variable);
}

static bool cut_phases(const Nest *nest, Scan *scan)
{
    scan->is_exclusive = nest->share->other.count;
    IrBlock with_reduces = scan->is_exclusive ? nest->share->other : nest->share->body;
    FOR_EACH (stmt, with_reduces) {
        if (is_construct(*stmt, IR_REDUCE))
            LIST_PUSH(scan->reduces, *stmt);
        else if (scan->is_exclusive)
            return false;
    }
    bool is_input = !scan->is_exclusive;
    FOR_EACH (stmt, nest->share->body) {
        if (scan->is_exclusive ? is_reset(*stmt, scan->reduces) : is_construct(*stmt, IR_REDUCE))
            is_input = scan->is_exclusive;
        if (!is_construct(*stmt, IR_REDUCE))
            LIST_PUSH(*(is_input ? &scan->input : &scan->output), *stmt);
    }
    return scan->reduces.count;
}

static bool is_same(const IrExpr *expr, const void *other)
{
    return ir_same_expr(expr, other);
}

/* But for the statement that reads it for the output. */
static bool mentions_total(const IrStmt *stmt, const void *reduce)
{
    const IrExpr *total = ((const IrStmt *)reduce)->target;
    return !stmt->is_setup &&
           (ir_any_expr(stmt->target, is_same, total) || ir_any_expr(stmt->value, is_same, total));
}

/* Whether the phase keeps to its own variables and the copies. */
static bool stands_alone(const Scan *scan, IrBlock phase, IrBlock other)
{
    Usage usage = usage_of_block(phase);
    Table own = declared_variables(phase), foreign = declared_variables(other);
    FOR_EACH (variable, usage.writes)
        if (!table_get(&own, *variable) && !reduction_of_variable(scan->reduces, *variable))
            return false;
    FOR_EACH (variable, usage.reads)
        if (table_get(&foreign, *variable))
            return false;
    FOR_EACH (reduce, scan->reduces)
        if (ir_any_stmt(phase, mentions_total, *reduce))
            return false;
    return !usage.is_impure && flow_is_straight(phase);
}

/* In an exclusive scan the inputs move ahead of their own iteration's output. */
static IrExpr *can_swap_phases(const Description *description, const Scan *scan)
{
    AccessList inputs = {0}, outputs = {0};
    FOR_EACH (access, description->accesses) {
        if (ir_holds_stmt(scan->input, (*access)->stmt))
            LIST_PUSH(inputs, *access);
        else if (ir_holds_stmt(scan->output, (*access)->stmt) &&
                 ((*access)->writes || usage_of_block(scan->input).writes_memory))
            LIST_PUSH(outputs, *access);
    }
    return scan->is_exclusive ? alias_settle(description, alias_never(description, inputs, outputs))
                              : ir_int(1);
}

void schedule_scan(Scheduling *scheduling)
{
    Nest *nest = scheduling->normal;
    Scan *scan = NEW(Scan, .is_exclusive = false);
    if (nest->kernel->lacks & OMPICC_LACKS_FENCE || !nest_is_scan(nest) || nest->after.count ||
        !cut_phases(nest, scan) || !stands_alone(scan, scan->input, scan->output) ||
        !stands_alone(scan, scan->output, scan->input))
        return;
    uint64_t bytes = 0;
    FOR_EACH (reduce, scan->reduces) {
        if (reduction_operator(*reduce) == FOLD_NONE || (*reduce)->value->kind != IR_VARIABLE)
            return;
        bytes += (*reduce)->value->type->size;
    }
    const OmpiccTarget *target = nest->kernel->target;
    unsigned each = MOST_A_THREAD;
    while (each && bytes * target->group_size * (each + 3) > target->team_memory * 3 / 4)
        each /= 2;
    Schedule schedule = schedule_of_normal(scheduling, nest);
    schedule.description = nest_describe(nest);
    IrExpr *iterations = nest_iterations(nest, schedule.description);
    if (!each || !iterations)
        return;
    schedule.kind = OMPICC_SCHEDULE_SCAN;
    schedule.scan = scan;
    schedule.condition =
        condition_both(schedule.condition, can_swap_phases(schedule.description, scan));
    schedule.benefit = QUOTE_EXPR("$1 >= $2", iterations, (int)SHORTEST_SCAN);
    schedule_take_runs(&schedule, iterations, each);
    schedule_offer(scheduling, schedule);
}
