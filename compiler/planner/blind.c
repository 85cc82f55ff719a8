#include "planner/blind.h"

#include "ast/constant.h"
#include "ast/walk.h"
#include "ompicc/calls.h"
#include "planner/quiet.h"

static bool is_small_variable(const Expr *place)
{
    while (place->kind == EXPR_MEMBER)
        place = place->member.base;
    return place->kind == EXPR_NAME && !type_is_variably_modified(place->type) &&
           type_is_complete(place->type) && type_size(place->type) <= OMPICC_LARGEST_UNMIRRORED;
}

static bool points_at_small_object(const Expr *pointer)
{
    int64_t number;
    while (pointer->kind == EXPR_CAST && pointer->cast.kind == CAST_CONVERT)
        pointer = pointer->cast.operand;
    if (pointer->kind == EXPR_CAST && pointer->cast.kind == CAST_ARRAY_DECAY)
        return pointer->cast.operand->kind == EXPR_STRING ||
               is_small_variable(pointer->cast.operand);
    if (pointer->kind == EXPR_UNARY && pointer->unary.op == UNARY_ADDRESS)
        return is_small_variable(pointer->unary.operand);
    return constant_integer(pointer, &number) && number == 0;
}

static bool is_standard_stream(const Expr *pointer)
{
    const Decl *variable = expr_named_decl(pointer);
    return variable && variable->in_system_header &&
           library_name_has(variable->name, LIBRARY_IS_STANDARD_OUTPUT | LIBRARY_IS_STANDARD_ERROR);
}

static bool is_blind_call(const Expr *call)
{
    static Table known;
    Decl *function = expr_called_function(call);
    if (!expr_calls_library(call, LIBRARY_ONLY_COMPUTES | LIBRARY_SEES_ONLY_ARGUMENTS))
        return function && quiet_function_is(function, &known, blind_stmt, blind_expr);
    FOR_EACH (argument, call->call.arguments)
        if ((*argument)->type->kind == TYPE_POINTER && !points_at_small_object(*argument) &&
            !is_standard_stream(*argument))
            return false;
    return true;
}

static bool may_be_mirrored(const Expr *place)
{
    while (place->kind == EXPR_MEMBER)
        place = place->member.base;
    return place->kind == EXPR_INDEX ? !points_at_small_object(place->index.base)
                                     : !is_small_variable(place);
}

static bool may_see(const Expr *expr)
{
    bool is_load = expr->kind == EXPR_CAST && expr->cast.kind == CAST_LOAD;
    const Expr *place = is_load ? expr->cast.operand : expr_stored_place(expr);
    if (place && (quiet_is_watched(place->type) || may_be_mirrored(place)))
        return true;
    return expr->kind == EXPR_INVALID || expr->kind == EXPR_VA_ARG ||
           (expr->kind == EXPR_CALL && !is_blind_call(expr));
}

static bool check_expr(Walker *walker, Expr *expr)
{
    bool *is_blind = walker->context;
    *is_blind = *is_blind && !may_see(expr);
    return *is_blind;
}

static bool check_stmt(Walker *walker, Stmt *stmt)
{
    bool *is_blind = walker->context;
    *is_blind &= !quiet_stmt_may_linger(stmt);
    return *is_blind;
}

static void check_decl(Walker *walker, Decl *decl)
{
    *(bool *)walker->context &= !decl->cleanup;
}

static Walker checker(bool *is_blind)
{
    return (Walker){check_stmt, check_expr, check_decl, .context = is_blind};
}

bool blind_expr(Expr *expr)
{
    bool is_blind = true;
    Walker walker = checker(&is_blind);
    walk_expr(&walker, expr);
    return is_blind;
}

bool blind_stmt(Stmt *stmt)
{
    bool is_blind = true;
    Walker walker = checker(&is_blind);
    walk_stmt(&walker, stmt);
    return is_blind;
}

bool blind_operand(Expr *expr)
{
    return !expr || (blind_expr(expr) && (!expr->is_lvalue || expr->type->kind == TYPE_ARRAY ||
                                          !may_be_mirrored(expr)));
}
