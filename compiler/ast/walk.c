#include "ast/walk.h"

static void walk_extents(Walker *walker, ExtentList extents)
{
    FOR_EACH (extent, extents) {
        walk_expr(walker, (*extent)->length);
        if (walker->extent)
            walker->extent(walker, *extent);
    }
}

static void walk_decl(Walker *walker, Decl *decl)
{
    walk_extents(walker, decl->extents);
    if (walker->decl)
        walker->decl(walker, decl);
    /* An `extern` declaration in a block stands for a variable that is initialized elsewhere. */
    if (decl->linkage == LINKAGE_NONE)
        walk_initializer(walker, decl->initializer);
}

void walk_initializer(Walker *walker, Initializer *initializer)
{
    if (!initializer)
        return;
    FOR_EACH (item, initializer->items)
        walk_expr(walker, item->value);
}

void walk_expr(Walker *walker, Expr *expr)
{
    if (expr && (!walker->expr || walker->expr(walker, expr)))
        walk_expr_children(walker, expr);
}

void walk_stmt(Walker *walker, Stmt *stmt)
{
    if (stmt && (!walker->stmt || walker->stmt(walker, stmt)))
        walk_stmt_children(walker, stmt);
}

void walk_expr_children(Walker *walker, Expr *expr)
{
    walk_extents(walker, expr->extents);
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOATING:
    case EXPR_STRING:
    case EXPR_NAME:
    case EXPR_INVALID:
        break;
    case EXPR_UNARY:
    case EXPR_VA_ARG:
        walk_expr(walker, expr->unary.operand);
        break;
    case EXPR_BINARY:
    case EXPR_COMPLEX:
        walk_expr(walker, expr->binary.left);
        walk_expr(walker, expr->binary.right);
        break;
    case EXPR_ASSIGN:
    case EXPR_COMPOUND_ASSIGN:
        walk_expr(walker, expr->assign.target);
        walk_expr(walker, expr->assign.value);
        break;
    case EXPR_INCREMENT:
        walk_expr(walker, expr->increment.target);
        break;
    case EXPR_CONDITIONAL:
        walk_expr(walker, expr->conditional.condition);
        walk_expr(walker, expr->conditional.then);
        walk_expr(walker, expr->conditional.otherwise);
        break;
    case EXPR_CAST:
        walk_expr(walker, expr->cast.operand);
        break;
    case EXPR_CALL:
        walk_expr(walker, expr->call.callee);
        FOR_EACH (argument, expr->call.arguments)
            walk_expr(walker, *argument);
        break;
    case EXPR_INDEX:
        walk_expr(walker, expr->index.base);
        walk_expr(walker, expr->index.index);
        break;
    case EXPR_MEMBER:
        walk_expr(walker, expr->member.base);
        break;
    case EXPR_COMPOUND_LITERAL:
        walk_decl(walker, expr->literal);
        break;
    case EXPR_STATEMENT:
        walk_stmt(walker, expr->statement.body);
        walk_expr(walker, expr->statement.value);
        break;
    case EXPR_SIZEOF:
        walk_expr(walker, expr->size_of.operand);
        break;
    case EXPR_SECTION:
        walk_expr(walker, expr->section.base);
        walk_expr(walker, expr->section.lower);
        walk_expr(walker, expr->section.length);
        walk_expr(walker, expr->section.stride);
        break;
    }
}

void walk_stmt_children(Walker *walker, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_EMPTY:
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_GOTO:
    case STMT_INVALID:
        break;
    case STMT_EXPRESSION:
    case STMT_RETURN:
        walk_expr(walker, stmt->expr);
        break;
    case STMT_DECLARATION:
        FOR_EACH (decl, stmt->decls)
            walk_decl(walker, *decl);
        break;
    case STMT_BLOCK:
        FOR_EACH (item, stmt->block)
            walk_stmt(walker, *item);
        break;
    case STMT_IF:
        walk_expr(walker, stmt->branch.condition);
        walk_stmt(walker, stmt->branch.then);
        walk_stmt(walker, stmt->branch.otherwise);
        break;
    case STMT_SWITCH:
        walk_expr(walker, stmt->selection.value);
        walk_stmt(walker, stmt->selection.body);
        break;
    case STMT_CASE:
        walk_stmt(walker, stmt->case_label.body);
        break;
    case STMT_WHILE:
    case STMT_FOR:
        walk_stmt(walker, stmt->loop.init);
        walk_expr(walker, stmt->loop.condition);
        walk_expr(walker, stmt->loop.step);
        walk_stmt(walker, stmt->loop.body);
        break;
    case STMT_DO:
        walk_stmt(walker, stmt->loop.body);
        walk_expr(walker, stmt->loop.condition);
        break;
    case STMT_LABEL:
        walk_stmt(walker, stmt->label.body);
        break;
    case STMT_DIRECTIVE:
        walk_stmt(walker, stmt->directive.body);
        break;
    }
}

static bool is_side_effect(const Expr *expr)
{
    if (expr->kind == EXPR_CAST)
        return expr->cast.kind == CAST_LOAD &&
               (expr->cast.operand->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC));
    return expr->kind == EXPR_ASSIGN || expr->kind == EXPR_COMPOUND_ASSIGN ||
           expr->kind == EXPR_INCREMENT || expr->kind == EXPR_CALL ||
           expr->kind == EXPR_STATEMENT || expr->kind == EXPR_VA_ARG || expr->kind == EXPR_INVALID;
}

static bool find_side_effect(Walker *walker, Expr *expr)
{
    bool *found = walker->context;
    *found = *found || is_side_effect(expr);
    return !*found;
}

bool expr_has_side_effects(Expr *expr)
{
    bool found = false;
    walk_expr(&(Walker){.expr = find_side_effect, .context = &found}, expr);
    return found;
}

typedef struct {
    const Decl *variable;
    bool is_found;
} NameSearch;

static bool find_name(Walker *walker, Expr *expr)
{
    NameSearch *search = walker->context;
    search->is_found |= expr->kind == EXPR_NAME && expr->decl == search->variable;
    return !search->is_found;
}

bool expr_mentions(Expr *expr, const Decl *variable)
{
    NameSearch search = {.variable = variable};
    walk_expr(&(Walker){.expr = find_name, .context = &search}, expr);
    return search.is_found;
}

bool stmt_mentions(Stmt *stmt, const Decl *variable)
{
    NameSearch search = {.variable = variable};
    walk_stmt(&(Walker){.expr = find_name, .context = &search}, stmt);
    return search.is_found;
}
