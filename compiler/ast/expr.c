/* Small questions about an expression. */
#include "ast/unit.h"
#include "base/text.h"

#include <string.h>

const char *binary_operator_spelling(BinaryOperator op)
{
#define X(name, spelling) spelling,
    static const char *const spellings[] = {BINARY_OPERATORS(X)};
#undef X
    return spellings[op];
}

bool binary_operator_is_comparison(BinaryOperator op)
{
    return op >= BINARY_LESS && op <= BINARY_NOT_EQUAL;
}

Expr *expr_without_implicit_casts(const Expr *expr)
{
    while (expr->kind == EXPR_CAST && !expr->cast.is_explicit)
        expr = expr->cast.operand;
    return (Expr *)expr;
}

Decl *expr_named_decl(const Expr *expr)
{
    expr = expr_without_implicit_casts(expr);
    return expr->kind == EXPR_NAME ? expr->decl : NULL;
}

Decl *expr_called_function(const Expr *call)
{
    const Expr *callee = expr_without_implicit_casts(call->call.callee);
    while (callee->kind == EXPR_UNARY &&
           (callee->unary.op == UNARY_ADDRESS || callee->unary.op == UNARY_DEREFERENCE))
        callee = expr_without_implicit_casts(callee->unary.operand);
    return callee->kind == EXPR_NAME && callee->decl->kind == DECL_FUNCTION ? callee->decl : NULL;
}

Expr *expr_stored_place(const Expr *expr)
{
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_COMPOUND_ASSIGN)
        return expr->assign.target;
    return expr->kind == EXPR_INCREMENT ? expr->increment.target : NULL;
}

Expr *expr_dereferenced_pointer(const Expr *expr)
{
    if (expr->kind == EXPR_INDEX)
        return expr->index.base;
    bool is_dereference = expr->kind == EXPR_UNARY && expr->unary.op == UNARY_DEREFERENCE;
    return is_dereference ? expr->unary.operand : NULL;
}

Member *expr_bit_field(const Expr *expr)
{
    return expr->kind == EXPR_MEMBER && expr->member.member->is_bit_field ? expr->member.member
                                                                          : NULL;
}

/* Returns the first character after the white space and line markers at `next`, a newline. */
static const char *skip_line_break(const char *next, const char *end)
{
    while (next < end && (*next == '\n' || *next == ' ' || *next == '#')) {
        const char *line_end = *next == '#' ? memchr(next, '\n', (size_t)(end - next)) : next;
        next = line_end ? line_end + 1 : end;
    }
    return next;
}

const char *expr_spelling(const Expr *expr)
{
    if (!expr->span.begin) {
        const Decl *named = expr_named_decl(expr);
        return named ? named->name : "...";
    }
    Text text;
    FILE *out = text_open(&text);
    for (const char *next = expr->span.begin; next < expr->span.end;) {
        if (*next != '\n') {
            fputc(*next++, out);
            continue;
        }
        if (next[-1] != ' ')
            fputc(' ', out);
        next = skip_line_break(next, expr->span.end);
    }
    return text_close(&text);
}
