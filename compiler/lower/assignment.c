/* Assignments, compound assignments, `++` and `--`. */
#include "lower/internal.h"

static Lvalue copy_of(Lvalue lvalue)
{
    lvalue.place = ir_copy_expr(lvalue.place);
    return lvalue;
}

/* Whether only this function's own statements can change the target, so that it can stand for the
 * value that it was given. */
static bool keeps_its_value(const Expr *target, Lvalue lvalue)
{
    return target->kind == EXPR_NAME && !target->decl->is_address_taken &&
           lvalue.place->kind == IR_VARIABLE && !lvalue.type->qualifiers;
}

/* Returns the value that the target has afterwards, if that is used. */
static IrExpr *store(Lowering *lowering, const Expr *target, Lvalue lvalue, IrExpr *value,
                     bool is_used)
{
    if (!is_used || keeps_its_value(target, lvalue)) {
        lvalue_store(lowering, copy_of(lvalue), value);
        return is_used ? lvalue.place : NULL;
    }
    if (lvalue.bit_field) {
        lvalue = lvalue_pinned(lowering, lvalue);
        lvalue_store(lowering, copy_of(lvalue), value);
        return lower_saved(lowering, "stored", lvalue_load(lowering, lvalue));
    }
    IrVariable *stored = ir_declare(&lowering->out, "stored", value->type);
    ir_assign(&lowering->out, ir_variable(stored), value);
    lvalue_store(lowering, lvalue, ir_variable(stored));
    return ir_variable(stored);
}

void lower_assign(Lowering *lowering, Expr *target, Value value)
{
    IrExpr *converted = lower_convert(lowering, value, target->type);
    store(lowering, target, lower_lvalue(lowering, target), converted, false);
}

static IrExpr *update_atomically(Lowering *lowering, Lvalue lvalue, Update update, bool gives_old)
{
    QUOTE(&lowering->out, "ompicc_flush();");
    Change change =
        lower_atomic_update(lowering, (Value){lvalue.place, lvalue.type}, update, !gives_old);
    QUOTE(&lowering->out, "ompicc_flush();");
    return gives_old ? change.before : change.after;
}

static Update update_of(Lowering *lowering, Expr *expr)
{
    if (expr->kind == EXPR_COMPOUND_ASSIGN)
        return (Update){expr->assign.op, lower_typed(lowering, expr->assign.value),
                        expr->assign.computation, false};
    Type *type = type_unqualified(expr->increment.target->type), *one = type_basic(TYPE_INT);
    return (Update){expr->increment.is_decrement ? BINARY_SUBTRACT : BINARY_ADD,
                    {ir_int(1), one},
                    type->kind == TYPE_POINTER ? type : type_common(type, one),
                    false};
}

IrExpr *lower_assignment(Lowering *lowering, Expr *expr, bool is_used)
{
    bool is_increment = expr->kind == EXPR_INCREMENT;
    Expr *target = is_increment ? expr->increment.target : expr->assign.target;
    Lvalue lvalue = lower_lvalue(lowering, target);
    if (expr->kind == EXPR_ASSIGN)
        return store(lowering, target, lvalue, lower_value(lowering, expr->assign.value), is_used);

    Update update = update_of(lowering, expr);
    bool gives_old = is_increment && expr->increment.is_postfix;
    if (lvalue.type->qualifiers & QUALIFIER_ATOMIC)
        return update_atomically(lowering, lvalue, update, gives_old || !is_used);

    IrExpr *before = lvalue_load(lowering, copy_of(lvalue));
    /* `x = x + 1` shows that a variable steps, where `x = before + 1` would not. */
    IrExpr *variable = before->kind == IR_VARIABLE && !before->is_volatile ? before : NULL;
    if (gives_old && is_used)
        before = lower_saved(lowering, "before", before);
    IrExpr *after = lower_updated(
        lowering, (Value){ir_copy_expr(variable ? variable : before), lvalue.type}, update);
    after = store(lowering, target, lvalue, after, is_used && !gives_old);
    return gives_old ? before : after;
}
