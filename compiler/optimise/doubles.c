/* Arithmetic that C does in double, only because of a literal like 0.5 or a call to `fabs`, is done
 * in float where the result is the same to the bit. Many devices have slow doubles, or none.
 *
 * One operation on floats, rounded to double and then to float, is rounded as if once, because a
 * double has more than twice the digits. That does not hold of two operations in a row.
 * Division and roots stay as they are, since OpenCL need not round those of floats correctly. */
#include "optimise/optimise.h"

#include "base/arena.h"

#include <math.h>

/* The functions that give a float's value for floats. */
static const struct {
    IrBuiltin wide, narrow;
} functions[] = {
    {IR_BUILTIN_fabs, IR_BUILTIN_fabsf},         {IR_BUILTIN_floor, IR_BUILTIN_floorf},
    {IR_BUILTIN_ceil, IR_BUILTIN_ceilf},         {IR_BUILTIN_trunc, IR_BUILTIN_truncf},
    {IR_BUILTIN_round, IR_BUILTIN_roundf},       {IR_BUILTIN_rint, IR_BUILTIN_rintf},
    {IR_BUILTIN_fmin, IR_BUILTIN_fminf},         {IR_BUILTIN_fmax, IR_BUILTIN_fmaxf},
    {IR_BUILTIN_copysign, IR_BUILTIN_copysignf},
};

#define FLOAT ir_float_type(4)
#define DOUBLE ir_float_type(8)

/* The float that has the very value of this double, or NULL. */
static IrExpr *as_float(IrExpr *value)
{
    if (value->type != DOUBLE)
        return NULL;
    if (value->kind == IR_FLOAT_CONSTANT)
        return isnan(value->real) || (float)value->real == value->real ? ir_real(FLOAT, value->real)
                                                                       : NULL;
    if (value->kind != IR_CAST)
        return NULL;
    IrExpr *operand = value->operands.items[0];
    bool fits =
        operand->type == FLOAT || (ir_is_integer(operand->type) && operand->type->size <= 2);
    return fits ? ir_cast(FLOAT, operand) : NULL;
}

/* The same operation on floats, if its operands from `first` on are floats at heart. */
static IrExpr *on_floats(const IrExpr *expr, size_t first)
{
    IrExpr narrow = *expr;
    narrow.operands = (IrExprList){0};
    for (size_t i = 0; i < expr->operands.count; i++) {
        IrExpr *operand = i < first ? expr->operands.items[i] : as_float(expr->operands.items[i]);
        if (!operand)
            return NULL;
        LIST_PUSH(narrow.operands, operand);
    }
    narrow.type = expr->type == DOUBLE ? FLOAT : expr->type;
    return arena_copy(&narrow, sizeof narrow);
}

static IrExpr *narrow_call(const IrExpr *call)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (functions[i].wide != call->builtin)
            continue;
        IrExpr *narrow = on_floats(call, 0);
        if (narrow)
            narrow->builtin = functions[i].narrow;
        return narrow;
    }
    return NULL;
}

static IrExpr *narrow_operation(const IrExpr *operation)
{
    if (operation->op != IR_DIVIDE)
        return on_floats(operation, 0);
    const IrExpr *divisor = operation->operands.items[1];
    int exponent = 0;
    if (divisor->kind != IR_FLOAT_CONSTANT || fabs(frexp(divisor->real, &exponent)) != 0.5)
        return NULL;
    return on_floats(
        ir_binary(IR_MULTIPLY, operation->operands.items[0], ir_real(DOUBLE, 1 / divisor->real)),
        0);
}

/* What gives the same as the double `value` converted to `type`, without a double; or NULL. */
static IrExpr *narrow_conversion(IrType *type, IrExpr *value)
{
    IrExpr *exact = as_float(value);
    if (exact)
        return ir_cast(type, exact);
    if (type != FLOAT || value->type != DOUBLE)
        return NULL;
    if (value->kind == IR_FLOAT_CONSTANT)
        return ir_cast(type, value);

    if (value->kind == IR_SELECT) {
        IrExpr **operands = value->operands.items;
        IrExpr *if_true = narrow_conversion(type, operands[1]);
        IrExpr *if_false = narrow_conversion(type, operands[2]);
        return if_true && if_false ? ir_select(operands[0], if_true, if_false) : NULL;
    }
    return value->kind == IR_BINARY ? narrow_operation(value) : NULL;
}

static void narrow_expr(IrExpr **slot, void *unused)
{
    (void)unused;
    IrExpr *expr = *slot, *narrow = NULL;
    if (expr->kind == IR_CAST)
        narrow = narrow_conversion(expr->type, expr->operands.items[0]);
    else if (expr->kind == IR_PURE_CALL)
        narrow = narrow_call(expr);
    else if (expr->kind == IR_SELECT)
        narrow = on_floats(expr, 1);
    else if (expr->kind == IR_UNARY || (expr->kind == IR_BINARY && expr->type == IR_INT))
        narrow = on_floats(expr, 0);
    if (narrow)
        *slot = ir_cast(expr->type, narrow);
}

void doubles_narrow(Program *program)
{
    program_walk_exprs(program, narrow_expr, NULL);
}
