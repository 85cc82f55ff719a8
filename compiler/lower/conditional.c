/* Expressions with control flow of their own: `?:`, `&&`, `||` and GNU's `({ ... })`.
 *
 * An operand that may not be evaluated is lowered apart. If that emits nothing, the IR's own lazy
 * operator does; otherwise it becomes an `if`. An operand that a constant rules out is not lowered,
 * so it may hold what the device cannot run. */
#include "lower/internal.h"

typedef struct {
    IrBlock effects;
    IrExpr *value;
} Branch;

typedef IrExpr *OperandLowering(Lowering *lowering, Expr *operand);

static IrExpr *lower_unused(Lowering *lowering, Expr *operand)
{
    lower_discarded(lowering, operand);
    return NULL;
}

static Branch lower_apart(Lowering *lowering, Expr *operand, OperandLowering *lower)
{
    Body *body = lowering->body;
    IrBlock *block = lowering->out.block, *statement_block = body->statement_block;
    Branch branch = {0};
    body->statement_block = statement_block ? statement_block : block;
    lowering->out.block = &branch.effects;
    branch.value = lower(lowering, operand);
    lowering->out.block = block;
    body->statement_block = statement_block;
    return branch;
}

static void finish_branch(Lowering *lowering, Branch *branch, IrVariable *result)
{
    IrBlock *block = lowering->out.block;
    lowering->out.block = &branch->effects;
    lower_move(lowering, ir_variable(result), branch->value);
    lowering->out.block = block;
}

IrExpr *lower_logical(Lowering *lowering, Expr *expr)
{
    bool is_and = expr->binary.op == BINARY_LOGICAL_AND;
    IrExpr *left = lower_condition(lowering, expr->binary.left);
    if (left->kind == IR_INTEGER_CONSTANT)
        return (left->integer != 0) == is_and
                   ? lower_zero_or_one(lower_condition(lowering, expr->binary.right))
                   : ir_int(!is_and);
    Branch right = lower_apart(lowering, expr->binary.right, lower_condition);
    if (!right.effects.count)
        return ir_binary(is_and ? IR_AND : IR_OR, left, right.value);

    IrVariable *holds = ir_define(&lowering->out, "holds", lower_zero_or_one(left));
    right.value = lower_zero_or_one(right.value);
    finish_branch(lowering, &right, holds);
    QUOTE(&lowering->out, is_and ? "if ($1) { $2 }" : "if (!$1) { $2 }", holds, &right.effects);
    return ir_variable(holds);
}

IrExpr *lower_conditional(Lowering *lowering, Expr *expr, bool is_used)
{
    Expr *then = expr->conditional.then, *otherwise = expr->conditional.otherwise;
    OperandLowering *lower = is_used ? lower_value : lower_unused;
    Value test = lower_typed(lowering, expr->conditional.condition);
    Branch first = {0};
    if (!then && is_used) {
        test.ir = lower_saved(lowering, "tested", test.ir);
        first.value =
            lower_convert(lowering, (Value){ir_copy_expr(test.ir), test.type}, expr->type);
    }
    IrExpr *condition = lower_truth(lowering, test);
    if (condition->kind == IR_INTEGER_CONSTANT) {
        Expr *taken = condition->integer ? then : otherwise;
        return taken ? lower(lowering, taken) : first.value;
    }
    if (then)
        first = lower_apart(lowering, then, lower);
    Branch second = lower_apart(lowering, otherwise, lower);
    bool has_effects = first.effects.count || second.effects.count;
    if (!has_effects && !is_used)
        return NULL;
    IrType *type = lower_type(expr->type);
    if (!has_effects && ir_is_scalar(type))
        return ir_select(condition, ir_cast(type, first.value), ir_cast(type, second.value));

    IrVariable *chosen = is_used ? ir_declare(&lowering->out, "chosen", type) : NULL;
    if (chosen) {
        finish_branch(lowering, &first, chosen);
        finish_branch(lowering, &second, chosen);
    }
    QUOTE(&lowering->out, "if ($1) { $2 } else { $3 }", condition, &first.effects, &second.effects);
    return chosen ? ir_variable(chosen) : NULL;
}

IrExpr *lower_statement_expression(Lowering *lowering, Expr *expr, bool is_used)
{
    Body *body = lowering->body;
    Expr *last = expr->statement.value;
    IrVariable *value =
        is_used && last ? ir_declare(&lowering->out, "value", lower_type(expr->type)) : NULL;
    IrBlock *block = lowering->out.block, *statement_block = body->statement_block, inner = {0};
    const char *scope_end = body->scope_end;
    lowering->out.block = &inner;
    body->statement_block = NULL;
    body->scope_end = expr->span.end;

    ScopeMark scope = lower_open_scope(lowering);
    stmt_lower_items(lowering, expr->statement.body);
    if (value)
        lower_move(lowering, ir_variable(value), lower_value(lowering, last));
    else if (last)
        lower_discarded(lowering, last);
    lower_close_scope(lowering, scope);

    lowering->out.block = block;
    body->statement_block = statement_block;
    body->scope_end = scope_end;
    if (inner.count)
        ir_emit(&lowering->out, IR_BLOCK)->body = inner;
    return value ? ir_variable(value) : NULL;
}
