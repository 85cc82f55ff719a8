#include "planner/unchanged.h"

#include "ast/walk.h"
#include "parse/parse.h"

#include <string.h>

typedef struct {
    const Decl *variable;
    long other_uses; /* Than as the root of a place that is read, or for a pointer to const. */
} Count;

static bool is_decayed(const Expr *expr)
{
    return expr->kind == EXPR_CAST && expr->cast.kind == CAST_ARRAY_DECAY;
}

static bool is_pointer_to_const(const Type *type)
{
    return type->kind == TYPE_POINTER && type_qualifiers(type->base) & QUALIFIER_CONST;
}

static const Expr *root_of(const Expr *place)
{
    if (place->kind == EXPR_MEMBER)
        return root_of(place->member.base);
    bool is_element = place->kind == EXPR_INDEX && is_decayed(place->index.base);
    return is_element ? root_of(place->index.base->cast.operand) : place;
}

static bool names(const Expr *expr, const Decl *variable)
{
    return expr->kind == EXPR_NAME && expr->decl == variable;
}

static bool count_expr(Walker *walker, Expr *expr)
{
    Count *count = walker->context;
    count->other_uses += expr->kind == EXPR_INVALID || names(expr, count->variable);
    if (expr->kind == EXPR_CAST && expr->cast.kind == CAST_LOAD)
        count->other_uses -= names(root_of(expr->cast.operand), count->variable);
    if (expr->kind == EXPR_CAST && expr->cast.kind == CAST_CONVERT &&
        is_pointer_to_const(expr->type))
        count->other_uses -= is_decayed(expr->cast.operand) &&
                             names(expr->cast.operand->cast.operand, count->variable);
    return true;
}

static bool count_stmt(Walker *walker, Stmt *stmt)
{
    ((Count *)walker->context)->other_uses += stmt->kind == STMT_INVALID;
    return true;
}

static bool mentions(Span text, const char *name)
{
    return memmem(text.begin, span_length(text), name, strlen(name)) != NULL;
}

bool unchanged_variable(const Decl *variable)
{
    if (variable->storage != STORAGE_STATIC || variable->linkage == LINKAGE_EXTERNAL ||
        !variable->name || type_qualifiers(variable->type) & QUALIFIER_VOLATILE)
        return false;
    Count count = {.variable = variable};
    Walker walker = {.stmt = count_stmt, .expr = count_expr, .context = &count};
    const Unit *unit = variable->unit;
    /* A body can declare more, so the list may grow. */
    for (size_t i = 0; i < unit->decls.count && !count.other_uses; i++) {
        Decl *decl = unit->decls.items[i];
        if (decl->definition && mentions(decl->definition->body_span, variable->name))
            walk_stmt(&walker, parse_function_body(decl));
        walk_initializer(&walker, decl->initializer);
    }
    return !count.other_uses;
}
