/* The text of an expression that the compiler made up around the user's own. */
#include "planner/transcribe/transcriber.h"

/* C makes the other conversions by itself. */
static const char *spell_cast(const Expr *cast)
{
    const char *operand = expression_spell(cast->cast.operand);
    bool widens = cast->cast.kind == CAST_CONVERT && cast->type->kind == TYPE_LONG;
    return widens ? arena_format("((long)%s)", operand) : operand;
}

const char *expression_spell_variable(const Decl *variable)
{
    return variable->span.begin ? variable->name : arena_format("ompicc_%s", variable->name);
}

const char *expression_spell(const Expr *expr)
{
    static const char *const operators[] = {
#define X(name, spelling) spelling,
        BINARY_OPERATORS(X)
#undef X
    };
    if (expr->kind == EXPR_CAST && !expr->cast.is_explicit)
        return spell_cast(expr);
    if (expr->span.begin)
        return arena_format("(%s)", expr_spelling(expr));
    if (expr->kind == EXPR_NAME)
        return expression_spell_variable(expr->decl);
    if (expr->kind == EXPR_INTEGER)
        return arena_format("(%lldL)", (long long)expr->integer);
    if (expr->kind == EXPR_UNARY)
        return arena_format("(-%s)", expression_spell(expr->unary.operand));
    if (expr->kind == EXPR_BINARY)
        return arena_format("(%s %s %s)", expression_spell(expr->binary.left),
                            operators[expr->binary.op], expression_spell(expr->binary.right));
    return arena_format("(%s ? %s : %s)", expression_spell(expr->conditional.condition),
                        expression_spell(expr->conditional.then),
                        expression_spell(expr->conditional.otherwise));
}
