/* `pow` with a small constant exponent, whole or half, is a few multiplications: ten times fewer
 * operations than the general function, which GPU compilers call even for a square. */
#include "optimise/optimise.h"

#include <math.h>

/* The thin layer's loop goes over this many bits of the exponent's halves. */
enum { EXPONENT_BITS = 6 };

static void reduce_power(IrExpr **slot, void *unused)
{
    (void)unused;
    const IrExpr *call = *slot;
    if (call->kind != IR_PURE_CALL ||
        (call->builtin != IR_BUILTIN_pow && call->builtin != IR_BUILTIN_powf))
        return;
    bool is_double = call->builtin == IR_BUILTIN_pow;
    IrExpr *base = call->operands.items[0], *exponent = call->operands.items[1];
    if (base->kind == IR_FLOAT_CONSTANT && base->real == 2) {
        *slot = QUOTE_EXPR(is_double ? "exp2($1)" : "exp2f($1)", exponent);
        return;
    }
    double halves = exponent->kind == IR_FLOAT_CONSTANT ? 2 * exponent->real : 0;
    if (halves != 0 && halves == trunc(halves) && fabs(halves) < 1 << EXPONENT_BITS)
        *slot = QUOTE_EXPR(is_double ? "ompicc_power($1, $2)" : "ompicc_powerf($1, $2)", base,
                           (int)halves);
}

void powers_reduce(Program *program)
{
    program_walk_exprs(program, reduce_power, NULL);
}
