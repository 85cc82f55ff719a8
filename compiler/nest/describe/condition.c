#include "nest/describe/condition.h"

static bool is_chain(const IrExpr *expr, IrOperator op)
{
    return expr->kind == IR_BINARY && expr->op == op;
}

static bool has_link(const IrExpr *chain, IrOperator op, const IrExpr *link)
{
    for (; is_chain(chain, op); chain = chain->operands.items[0])
        if (ir_same_expr(chain->operands.items[1], link))
            return true;
    return ir_same_expr(chain, link);
}

static IrExpr *extend(IrExpr *chain, IrOperator op, IrExpr *more)
{
    if (is_chain(more, op))
        return extend(extend(chain, op, more->operands.items[0]), op, more->operands.items[1]);
    return has_link(chain, op, more) ? chain : ir_binary(op, chain, more);
}

IrExpr *condition_both(IrExpr *a, IrExpr *b)
{
    if (condition_fails(a) || condition_holds(b))
        return a;
    return condition_fails(b) || condition_holds(a) ? b : extend(a, IR_AND, b);
}

IrExpr *condition_either(IrExpr *a, IrExpr *b)
{
    if (condition_holds(a) || condition_fails(b))
        return a;
    return condition_holds(b) || condition_fails(a) ? b : extend(a, IR_OR, b);
}

static IrExpr *extreme(IrBuiltin builtin, IrExpr *a, IrExpr *b)
{
    a = ir_cast(IR_LONG, a);
    b = ir_cast(IR_LONG, b);
    if (a->kind == IR_INTEGER_CONSTANT && b->kind == IR_INTEGER_CONSTANT)
        return ((int64_t)a->integer < (int64_t)b->integer) == (builtin == IR_BUILTIN_ompicc_min)
                   ? a
                   : b;
    if (ir_same_expr(a, b))
        return a;
    IrExprList both = {0};
    LIST_PUSH(both, a);
    LIST_PUSH(both, b);
    return ir_pure_call(builtin, both);
}

IrExpr *number_min(IrExpr *a, IrExpr *b)
{
    return extreme(IR_BUILTIN_ompicc_min, a, b);
}

IrExpr *number_max(IrExpr *a, IrExpr *b)
{
    return extreme(IR_BUILTIN_ompicc_max, a, b);
}

IrExpr *number_abs(IrExpr *a)
{
    return number_max(a, QUOTE_EXPR("-($1)$2", IR_LONG, a));
}
