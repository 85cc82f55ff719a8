/* gcc accepts `static const double pi = 4 * atan(1.0);`, and programs rely on it. Such calls are
 * replaced by their results, which are worked out in long double so that they round as gcc's do.
 * Elsewhere a call stays a call. */
#include "ast/constant.h"
#include "ast/walk.h"
#include "check/builtin.h"
#include "check/declaration.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    long double (*unary)(long double);
    long double (*binary)(long double, long double);
} MathFunction;

#define UNARY(name) {#name, name##l, NULL}
#define BINARY(name) {#name, NULL, name##l}

static const MathFunction math_functions[] = {
    UNARY(acos),      UNARY(acosh), UNARY(asin),  UNARY(asinh),  UNARY(atan),   UNARY(atanh),
    UNARY(cbrt),      UNARY(ceil),  UNARY(cos),   UNARY(cosh),   UNARY(erf),    UNARY(erfc),
    UNARY(exp),       UNARY(exp2),  UNARY(expm1), UNARY(fabs),   UNARY(floor),  UNARY(log),
    UNARY(log10),     UNARY(log1p), UNARY(log2),  UNARY(round),  UNARY(sin),    UNARY(sinh),
    UNARY(sqrt),      UNARY(tan),   UNARY(tanh),  UNARY(tgamma), UNARY(trunc),  BINARY(atan2),
    BINARY(copysign), BINARY(fmax), BINARY(fmin), BINARY(fmod),  BINARY(hypot), BINARY(pow),
};

/* By its name in any precision: `sin`, `sinf`, `__builtin_sinl`. */
static const MathFunction *find_math_function(const Decl *function)
{
    const char *name = function->name + (function->is_builtin ? strlen(BUILTIN_PREFIX) : 0);
    for (size_t i = 0; i < COUNT_OF(math_functions); i++) {
        size_t length = strlen(math_functions[i].name);
        if (strncmp(name, math_functions[i].name, length) == 0 &&
            (!name[length] || (strchr("fl", name[length]) && !name[length + 1])))
            return &math_functions[i];
    }
    return NULL;
}

static bool evaluate_call(const Expr *call, long double *result)
{
    const Decl *callee = expr_called_function(call);
    const MathFunction *function = callee ? find_math_function(callee) : NULL;
    ExprList arguments = call->call.arguments;
    if (!function || !type_is_floating(call->type) || arguments.count != (function->unary ? 1 : 2))
        return false;
    Constant values[2] = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        if (!type_is_floating(arguments.items[i]->type) ||
            !constant_evaluate(arguments.items[i], &values[i]))
            return false;
    }
    *result = function->unary ? function->unary(values[0].real)
                              : function->binary(values[0].real, values[1].real);
    return true;
}

static bool fold_call(Walker *walker, Expr *expr)
{
    walk_expr_children(walker, expr);
    long double result;
    if (expr->kind == EXPR_CALL && evaluate_call(expr, &result))
        *expr = *floating_expr(expr_site(expr), expr->type, result);
    return false;
}

void fold_static_calls(Initializer *initializer)
{
    walk_initializer(&(Walker){.expr = fold_call}, initializer);
}
