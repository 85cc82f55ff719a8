#include "check/checker.h"

#include "base/arena.h"

enum { MAX_EXPRESSION_DEPTH = 4096 };

static Table origins; /* From the message of a problem to its Location. */

const char *check_origin(Location at, const char *message)
{
    table_put(&origins, message, arena_copy(&at, sizeof at));
    return message;
}

static const char *add_problem(Checker *checker, Location at, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

static const char *add_problem(Checker *checker, Location at, const char *format, va_list arguments)
{
    const char *message = check_origin(at, arena_vformat(format, arguments));
    checker->problem_count++;
    if (checker->context.reports_problems)
        error_at(at, "%s", message);
    return message;
}

const char *check_problem(Checker *checker, Location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = add_problem(checker, at, format, arguments);
    va_end(arguments);
    return message;
}

Expr *check_reject(Checker *checker, Site site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = add_problem(checker, site.at, format, arguments);
    va_end(arguments);
    return check_unsupported(site, message);
}

Expr *check_unsupported(Site site, const char *problem)
{
    const Location *origin = table_get(&origins, problem);
    if (origin)
        site.at = *origin;
    Expr *expr = expr_new(EXPR_INVALID, type_invalid(problem), site);
    expr->problem = problem;
    return expr;
}

Expr *expr_new(ExprKind kind, Type *type, Site site)
{
    return NEW(Expr, .kind = kind, .type = type, .at = site.at, .span = site.span);
}

Expr *expr_above(Expr *expr, const Expr *operand)
{
    if (operand && operand->depth >= expr->depth)
        expr->depth = operand->depth + 1;
    if (expr->depth <= MAX_EXPRESSION_DEPTH)
        return expr;
    return check_unsupported(expr_site(expr),
                             arena_format("the expression is more than %d operators deep; split it",
                                          MAX_EXPRESSION_DEPTH));
}

bool expr_is_invalid(const Expr *expr)
{
    return expr && expr->kind == EXPR_INVALID;
}

Site expr_site(const Expr *expr)
{
    return (Site){expr->at, expr->span};
}
