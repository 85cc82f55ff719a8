#include "nest/describe/variance.h"

#include "base/arena.h"
#include "ir/flow.h"

unsigned variance_of_variable(const Variance *variance, const IrVariable *variable)
{
    const unsigned *found = table_get(&variance->variables, variable);
    return found ? *found : 0;
}

void variance_add(Variance *variance, const IrVariable *variable, unsigned varies)
{
    unsigned old = variance_of_variable(variance, variable);
    if ((varies |= old) != old) {
        table_put(&variance->variables, variable, arena_copy(&varies, sizeof varies));
        variance->has_changed = true;
    }
}

static unsigned variance_of_usage(const Variance *variance, const Usage *usage)
{
    unsigned varies = 0;
    FOR_EACH (variable, usage->reads)
        varies |= variance_of_variable(variance, *variable);
    FOR_EACH (variable, usage->writes)
        varies |= variance_of_variable(variance, *variable);
    return varies;
}

static bool is_loop(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_LOOP || is_construct(stmt, IR_SHARE);
}

bool variance_is_uniform(const Variance *variance, IrStmt *stmt)
{
    IrStmt head = {IR_RETURN, .value = stmt->value, .arguments = stmt->arguments};
    Usage usage = usage_of_stmt(&head);
    return (is_loop(stmt, NULL) || stmt->kind == IR_IF) &&
           ir_any_stmt(block_of(stmt), is_loop, NULL) && !variance_of_usage(variance, &usage) &&
           flow_is_straight(stmt->body) && flow_is_straight(stmt->other);
}

static bool can_fault(const IrExpr *expr, const Variance *variance)
{
    if (!expr || table_get(&variance->harmless, expr))
        return false;
    if (expr->kind == IR_DEREFERENCE ||
        (expr->kind == IR_ELEMENT && expr->operands.items[1]->kind != IR_INTEGER_CONSTANT) ||
        (expr->kind == IR_ELEMENT && expr->operands.items[0]->type->kind == IR_POINTER))
        return true;
    if (expr->kind == IR_BINARY && (expr->op == IR_DIVIDE || expr->op == IR_REMAINDER) &&
        ir_is_integer(expr->type))
        return true;
    FOR_EACH (operand, expr->operands)
        if (can_fault(*operand, variance))
            return true;
    return false;
}

/* Whether it could fault, or never end, if its variables held nonsense. */
static bool needs_sense(const IrStmt *stmt, const void *variance)
{
    return is_loop(stmt, NULL) || stmt->kind == IR_GOTO || can_fault(stmt->target, variance) ||
           can_fault(stmt->value, variance);
}

unsigned variance_of_stmt(const Variance *variance, IrStmt *stmt)
{
    if (stmt->kind == IR_DECLARE)
        return variance_of_variable(variance, stmt->variable);
    Usage usage = usage_of_stmt(stmt);
    unsigned varies = variance_of_usage(variance, &usage);
    if (usage.writes_memory)
        return ALONG_BOTH | UNSURE | GUARDED;
    if ((varies & UNSURE) && ir_any_stmt(block_of(stmt), needs_sense, variance))
        varies |= GUARDED | (variance->is_ragged ? ALONG_BOTH : 0);
    return varies;
}

static void spread_in(Variance *variance, IrBlock block)
{
    FOR_EACH (stmt, block) {
        if (variance_is_uniform(variance, *stmt)) {
            spread_in(variance, (*stmt)->body);
            spread_in(variance, (*stmt)->other);
            continue;
        }
        unsigned varies = variance_of_stmt(variance, *stmt) & ~(unsigned)GUARDED;
        Usage usage = usage_of_stmt(*stmt);
        FOR_EACH (variable, usage.writes)
            variance_add(variance, *variable, varies);
    }
}

void variance_spread(Variance *variance, IrBlock body)
{
    /* Stores through a pointer to it are not followed. */
    Usage usage = usage_of_block(body);
    FOR_EACH (variable, usage.reads)
        if (table_get(&usage.addressed, *variable))
            variance_add(variance, *variable, ALONG_BOTH | UNSURE);
    do {
        variance->has_changed = false;
        spread_in(variance, body);
    } while (variance->has_changed);
}
