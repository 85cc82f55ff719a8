/* Calls, and the conversion of their arguments. */
#include "base/arena.h"
#include "check/builtin.h"

/* C11 6.5.2.2p6 */
static Expr *default_promoted(Checker *checker, Expr *argument)
{
    argument = convert_promoted(argument);
    if (argument->type->kind == TYPE_VOID)
        return check_reject(checker, expr_site(argument), "an argument cannot be void");
    return argument->type->kind == TYPE_FLOAT ? convert_to(argument, type_basic(TYPE_DOUBLE))
                                              : argument;
}

Expr *call_expr(Site site, Type *result, Expr *callee, ExprList arguments)
{
    if (type_problem(result))
        return check_unsupported(site, type_problem(result));
    Expr *expr = expr_new(EXPR_CALL, type_unqualified(result), site);
    expr->call.callee = convert_to_value(callee);
    expr->call.arguments = arguments;
    FOR_EACH (argument, arguments)
        expr = expr_is_invalid(*argument) ? *argument : expr_above(expr, *argument);
    return expr_above(expr, callee);
}

/* Lower is better: the same type, then a wider floating type, then any other conversion. */
static int conversion_cost(const Type *from, const Type *to)
{
    if (type_compatible(from, to))
        return 0;
    if ((from->kind == TYPE_COMPLEX) != (to->kind == TYPE_COMPLEX))
        return from->kind == TYPE_COMPLEX ? 16 : 4;
    return from->kind == TYPE_FLOAT && to->kind == TYPE_DOUBLE ? 1 : 2;
}

/* clang's <tgmath.h> is written with overloaded functions. */
static Decl *best_overload(Decl *first, ExprList arguments)
{
    Decl *best = first;
    int best_cost = -1;
    for (Decl *candidate = first; candidate; candidate = candidate->next_overload) {
        TypeList parameters = candidate->type->function.parameters;
        if (parameters.count != arguments.count)
            continue;
        int cost = 0;
        for (size_t i = 0; i < arguments.count; i++)
            cost += conversion_cost(promoted_type_of(arguments.items[i]), parameters.items[i]);
        if (best_cost < 0 || cost < best_cost) {
            best = candidate;
            best_cost = cost;
        }
    }
    return best;
}

static Expr *check_function_call(Checker *checker, Site site, Expr *callee, ExprList arguments)
{
    Type *pointer = value_type_of(callee);
    if (pointer->kind != TYPE_POINTER || pointer->base->kind != TYPE_FUNCTION)
        return check_reject(checker, site, "'%s' is not a function: its type is '%s'",
                            expr_spelling(callee), type_spelling(callee->type));
    const Type *function = pointer->base;
    size_t expected = function->function.parameters.count;
    bool takes_more = function->function.is_variadic || !function->function.has_prototype;
    if (arguments.count < expected || (arguments.count > expected && !takes_more))
        return check_reject(checker, site, "'%s' takes %s%zu argument%s, not %zu",
                            expr_spelling(callee), takes_more ? "at least " : "", expected,
                            expected == 1 ? "" : "s", arguments.count);
    for (size_t i = 0; i < arguments.count; i++) {
        Expr **argument = &arguments.items[i];
        *argument = i < expected
                        ? convert_as_if_assigned(checker, *argument,
                                                 function->function.parameters.items[i], "pass")
                        : default_promoted(checker, *argument);
    }
    return call_expr(site, function->base, callee, arguments);
}

Expr *check_call(Checker *checker, Site site, Expr *callee, ExprList arguments)
{
    if (expr_is_invalid(callee))
        return callee;
    Decl *named = callee->kind == EXPR_NAME ? callee->decl : NULL;
    if (named && named->is_builtin && !named->type->function.has_prototype)
        return builtin_check_call(checker, site, callee, arguments);
    if (named && named->next_overload)
        callee = name_expr(expr_site(callee), best_overload(named, arguments));
    return check_function_call(checker, site, callee, arguments);
}

Expr *check_va_arg(Site site, Expr *list, const TypeName *name)
{
    if (expr_is_invalid(list))
        return list;
    if (type_problem(name->type))
        return check_unsupported(site, type_problem(name->type));
    Expr *expr = expr_new(EXPR_VA_ARG, type_unqualified(name->type), site);
    expr->unary.operand = list;
    expr->extents = name->extents;
    return expr_above(expr, list);
}
