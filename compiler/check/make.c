/* Made-up code is checked like the user's, by a checker that reports what it rejects. */
#include "check/make.h"

#include "check/expression.h"

#define REPORTING_CHECKER (&(Checker){.context.reports_problems = true})

static Site site_at(Location at)
{
    return (Site){.at = at};
}

Expr *make_integer(Type *type, int64_t value, Location at)
{
    return integer_expr(site_at(at), type, value);
}

Expr *make_name(Decl *decl, Location at)
{
    return name_expr(site_at(at), decl);
}

Expr *make_value(Expr *expr)
{
    return convert_to_value(expr);
}

Expr *make_conversion(Expr *expr, Type *type)
{
    return convert_to(expr, type);
}

Expr *make_unary(UnaryOperator op, Expr *operand)
{
    return check_unary(REPORTING_CHECKER, site_at(operand->at), op, operand);
}

Expr *make_binary(BinaryOperator op, Expr *left, Expr *right)
{
    return check_binary(REPORTING_CHECKER, site_at(left->at), op, left, right);
}

Expr *make_assignment(Expr *target, Expr *value)
{
    return check_assignment(REPORTING_CHECKER, site_at(target->at), target, value);
}
