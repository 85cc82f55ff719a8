/* Code for the operators of describe/reduction.h. */
#include "nest/generate/generate.h"

#include <limits.h>
#include <math.h>

void fold_emit(const IrBuilder *out, FoldOperator op, IrExpr *into, IrExpr *from)
{
    static const char *const texts[] = {[FOLD_ADD] = "$1 += $2;",
                                        [FOLD_MULTIPLY] = "$1 *= $2;",
                                        [FOLD_BIT_AND] = "$1 &= $2;",
                                        [FOLD_BIT_OR] = "$1 |= $2;",
                                        [FOLD_BIT_XOR] = "$1 ^= $2;",
                                        [FOLD_AND] = "$1 = $1 && $2;",
                                        [FOLD_OR] = "$1 = $1 || $2;",
                                        [FOLD_MIN] = "$1 = $2 < $1 ? $2 : $1;",
                                        [FOLD_MAX] = "$1 = $2 > $1 ? $2 : $1;"};
    const char *text = texts[op];
    bool is_single = into->type->size == 4;
    if (into->type->kind == IR_FLOAT && op == FOLD_MIN)
        text = is_single ? "$1 = fminf($1, $2);" : "$1 = fmin($1, $2);";
    if (into->type->kind == IR_FLOAT && op == FOLD_MAX)
        text = is_single ? "$1 = fmaxf($1, $2);" : "$1 = fmax($1, $2);";
    QUOTE(out, text, into, from);
}

IrExpr *fold_identity(FoldOperator op, IrType *type)
{
    bool is_extreme = op == FOLD_MIN || op == FOLD_MAX;
    if (type->kind == IR_FLOAT && (is_extreme || op == FOLD_ADD))
        return ir_real(type, op == FOLD_ADD ? -0.0 : op == FOLD_MIN ? INFINITY : -INFINITY);
    if (!is_extreme)
        return ir_cast(type,
                       ir_int(op == FOLD_BIT_AND ? -1 : op == FOLD_MULTIPLY || op == FOLD_AND));
    uint64_t highest = UINT64_MAX >> (CHAR_BIT * (sizeof highest - type->size) + type->is_signed);
    return ir_cast(type, ir_integer(IR_WORD, op == FOLD_MIN ? highest : ~highest));
}

IrExpr *fold_start(FoldOperator op, IrVariable *total)
{
    return op == FOLD_MIN || op == FOLD_MAX ? ir_variable(total) : fold_identity(op, total->type);
}
