/* Sums of products, such as `8*i*n + 8*j - 8`: the one form that `a[i * n + j - 1]`, `a[i][j - 1]`
 * and a running pointer all come to. A factor is any integer expression that is not taken apart.
 * Coefficients wrap at 64 bits, as addresses do. A polynomial is a value: nothing changes one. */
#pragma once

#include "ir/walk.h"

typedef struct {
    int64_t coefficient; /* Never zero. */
    IrExprList factors;  /* In no order. */
} Term;

/* No two terms have the same factors. A zeroed one is zero. */
typedef LIST(Term) Polynomial;

Polynomial polynomial_constant(int64_t value);
Polynomial polynomial_factor(IrExpr *factor);
Polynomial polynomial_of_term(Term term);
Polynomial polynomial_add(Polynomial a, Polynomial b);
Polynomial polynomial_subtract(Polynomial a, Polynomial b);
Polynomial polynomial_scale(Polynomial a, int64_t factor);
Polynomial polynomial_multiply(Polynomial a, Polynomial b);
/* Returns false if it finds no quotient that leaves nothing over. */
bool polynomial_divide(Polynomial a, Polynomial divisor, Polynomial *quotient);

bool polynomial_equal(Polynomial a, Polynomial b);
bool polynomial_is_constant(Polynomial a, int64_t *value);
bool polynomial_mentions(Polynomial a, const IrVariable *variable);
/* Writes `a` as `coefficient * variable + rest`. Returns false if it is not affine in it. */
bool polynomial_split(Polynomial a, const IrVariable *variable, Polynomial *coefficient,
                      Polynomial *rest);

/* Computes it in an integer type. */
IrExpr *polynomial_expr(Polynomial a, IrType *type);
