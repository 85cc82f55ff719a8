/* What cannot be proved when compiling becomes a condition that the launch checks: an expression of
 * the captures. The constant 1 is a proof, and 0 says that there is none to be had. */
#pragma once

#include "ir/quote.h"
#include "ir/walk.h"

/* These fold constants, and leave out what is said twice. */
IrExpr *condition_both(IrExpr *a, IrExpr *b);
IrExpr *condition_either(IrExpr *a, IrExpr *b);

static inline bool condition_fails(const IrExpr *condition)
{
    return ir_is_constant(condition, 0);
}

static inline bool condition_holds(const IrExpr *condition)
{
    return condition->kind == IR_INTEGER_CONSTANT && condition->integer;
}

/* Of type `long`. */
IrExpr *number_min(IrExpr *a, IrExpr *b);
IrExpr *number_max(IrExpr *a, IrExpr *b);
IrExpr *number_abs(IrExpr *a);
