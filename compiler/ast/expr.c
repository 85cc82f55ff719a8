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

bool expr_calls_library(const Expr *expr, unsigned properties)
{
    const Decl *callee = expr->kind == EXPR_CALL ? expr_called_function(expr) : NULL;
    return callee && (callee->in_system_header || !callee->is_defined) &&
           library_name_has(callee->name, properties);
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

static bool same_call(const Expr *a, const Expr *b)
{
    if (!expr_same(a->call.callee, b->call.callee) ||
        a->call.arguments.count != b->call.arguments.count)
        return false;
    for (size_t i = 0; i < a->call.arguments.count; i++)
        if (!expr_same(a->call.arguments.items[i], b->call.arguments.items[i]))
            return false;
    return true;
}

bool expr_same(const Expr *a, const Expr *b)
{
    if (!a || !b || a == b)
        return a == b;
    a = expr_without_implicit_casts(a);
    b = expr_without_implicit_casts(b);
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case EXPR_INTEGER:
        return a->integer == b->integer;
    case EXPR_FLOATING:
        return a->floating == b->floating;
    case EXPR_NAME:
        return a->decl == b->decl;
    case EXPR_UNARY:
        return a->unary.op == b->unary.op && expr_same(a->unary.operand, b->unary.operand);
    case EXPR_BINARY:
        return a->binary.op == b->binary.op && expr_same(a->binary.left, b->binary.left) &&
               expr_same(a->binary.right, b->binary.right);
    case EXPR_CONDITIONAL:
        return expr_same(a->conditional.condition, b->conditional.condition) &&
               expr_same(a->conditional.then, b->conditional.then) &&
               expr_same(a->conditional.otherwise, b->conditional.otherwise);
    case EXPR_CAST:
        return type_compatible(a->type, b->type) && expr_same(a->cast.operand, b->cast.operand);
    case EXPR_CALL:
        return same_call(a, b);
    case EXPR_INDEX:
        return expr_same(a->index.base, b->index.base) && expr_same(a->index.index, b->index.index);
    case EXPR_MEMBER:
        return a->member.member == b->member.member && expr_same(a->member.base, b->member.base);
    case EXPR_STRING:
    case EXPR_ASSIGN:
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_INCREMENT:
    case EXPR_COMPOUND_LITERAL:
    case EXPR_STATEMENT:
    case EXPR_SIZEOF:
    case EXPR_COMPLEX:
    case EXPR_VA_ARG:
    case EXPR_SECTION:
    case EXPR_INVALID:
        return false;
    }
    return false;
}
