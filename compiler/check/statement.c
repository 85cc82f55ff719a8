#include "check/statement.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "check/expression.h"
#include "check/scope.h"

Stmt *stmt_new(StmtKind kind, Site site)
{
    Stmt *stmt = arena_alloc(sizeof *stmt);
    stmt->kind = kind;
    stmt->at = site.at;
    stmt->span = site.span;
    return stmt;
}

Stmt *invalid_stmt(Site site, const char *problem)
{
    Stmt *stmt = stmt_new(STMT_INVALID, site);
    stmt->problem = problem;
    return stmt;
}

OpenStmt *statement_open(Checker *checker, StmtKind kind)
{
    Stmt *stmt = stmt_new(kind, (Site){0});
    Context outer = checker->context, *inner = &checker->context;
    if (kind == STMT_BLOCK || kind == STMT_FOR)
        scope_open(checker);
    if (kind == STMT_WHILE || kind == STMT_DO || kind == STMT_FOR)
        inner->loop = inner->breakable = stmt;
    if (kind == STMT_SWITCH)
        inner->selection = inner->breakable = stmt;
    return NEW(OpenStmt, stmt, outer, *inner);
}

Stmt *statement_close(Checker *checker, Site site, OpenStmt *open)
{
    checker->context = open->outer;
    open->stmt->at = site.at;
    open->stmt->span = site.span;
    return open->stmt;
}

OpenStmt *block_add(OpenStmt *block, Stmt *item)
{
    if (item)
        LIST_PUSH(block->stmt->block, item);
    return block;
}

Stmt *check_loop(Checker *checker, Site site, OpenStmt *open, Stmt *init, Expr *condition,
                 Expr *step, Stmt *body)
{
    Stmt *stmt = open->stmt;
    stmt->loop.init = init && init->kind != STMT_EMPTY ? init : NULL;
    stmt->loop.condition = condition ? check_condition(checker, condition) : NULL;
    stmt->loop.step = step ? convert_to_value(step) : NULL;
    stmt->loop.body = body;
    return statement_close(checker, site, open);
}

OpenStmt *switch_open(Checker *checker, Expr *value)
{
    value = convert_promoted(value);
    if (!expr_is_invalid(value) && !type_is_integer(value->type))
        value = check_reject(checker, expr_site(value), "a switch needs an integer, not '%s'",
                             type_spelling(value->type));
    OpenStmt *open = statement_open(checker, STMT_SWITCH);
    open->stmt->selection.value = value;
    return open;
}

Stmt *check_switch(Checker *checker, Site site, OpenStmt *open, Stmt *body)
{
    open->stmt->selection.body = body;
    return statement_close(checker, site, open);
}

Stmt *check_if(Checker *checker, Site site, Expr *condition, Stmt *then, Stmt *otherwise)
{
    Stmt *stmt = stmt_new(STMT_IF, site);
    stmt->branch.condition = check_condition(checker, condition);
    stmt->branch.then = then;
    stmt->branch.otherwise = otherwise;
    return stmt;
}

Stmt *check_expression_statement(Site site, Expr *expr)
{
    Stmt *stmt = stmt_new(expr ? STMT_EXPRESSION : STMT_EMPTY, site);
    stmt->expr = expr ? convert_to_value(expr) : NULL;
    return stmt;
}

Stmt *check_declaration_statement(Site site, DeclList decls)
{
    Stmt *stmt = stmt_new(STMT_DECLARATION, site);
    stmt->decls = decls;
    return stmt;
}

Expr *check_statement_expression(Site site, Stmt *block)
{
    Expr *expr = expr_new(EXPR_STATEMENT, type_basic(TYPE_VOID), site);
    expr->statement.body = block;
    Stmt *last = block->block.count ? LIST_LAST(block->block) : NULL;
    if (last && last->kind == STMT_INVALID)
        return check_unsupported((Site){last->at, site.span}, last->problem);
    if (!last || last->kind != STMT_EXPRESSION || last->expr->type->kind == TYPE_VOID)
        return expr;
    if (expr_is_invalid(last->expr))
        return last->expr;
    block->block.count--;
    expr->statement.value = last->expr;
    expr->type = last->expr->type;
    return expr_above(expr, last->expr);
}

static Stmt *empty_after(Site site)
{
    return stmt_new(STMT_EMPTY, (Site){site.at, {site.span.end, site.span.end}});
}

static const char *case_value(Checker *checker, Expr *expr, int64_t *value)
{
    const Expr *selector = checker->context.selection->selection.value;
    if (expr_is_invalid(selector))
        return selector->problem;
    const char *problem = check_integer_constant(checker, expr, "a case", value);
    *value = constant_wrap(*value, selector->type);
    return problem;
}

Stmt *check_case(Checker *checker, Site site, Expr *low, Expr *high)
{
    Stmt *selection = checker->context.selection;
    if (!selection)
        return invalid_stmt(site, check_problem(checker, site.at, "'%s' is outside any switch",
                                                low ? "case" : "default"));
    Stmt *stmt = stmt_new(STMT_CASE, site);
    const char *problem = low ? case_value(checker, low, &stmt->case_label.low) : NULL;
    stmt->case_label.high = stmt->case_label.low;
    if (!problem && high)
        problem = case_value(checker, high, &stmt->case_label.high);
    if (problem)
        return invalid_stmt(site, problem);
    stmt->case_label.is_default = !low;
    stmt->case_label.body = empty_after(site);
    LIST_PUSH(selection->selection.cases, stmt);
    return stmt;
}

static Label *new_label(Checker *checker, Scope *scope, const char *name)
{
    Label *label = NEW(Label, .name = name);
    scope_bind(checker, scope, SPACE_LABEL, name, label);
    return label;
}

static Label *find_label(Checker *checker, const char *name)
{
    Label *label = scope_find(checker, SPACE_LABEL, name);
    if (label)
        return label;
    Scope *function_scope = checker->context.scope;
    while (function_scope->depth > 1)
        function_scope = function_scope->parent;
    return new_label(checker, function_scope, name);
}

void declare_local_label(Checker *checker, const char *name)
{
    new_label(checker, checker->context.scope, name);
}

Stmt *check_label(Checker *checker, Site site, const char *name)
{
    Label *label = find_label(checker, name);
    if (label->statement)
        return invalid_stmt(
            site, check_problem(checker, site.at, "the label '%s' is defined twice", name));
    Stmt *stmt = label->statement = stmt_new(STMT_LABEL, site);
    stmt->label.label = label;
    stmt->label.body = empty_after(site);
    return stmt;
}

Stmt *label_attach(Site site, Stmt *label, Stmt *body)
{
    label->span = site.span;
    if (label->kind == STMT_CASE)
        label->case_label.body = body;
    else if (label->kind == STMT_LABEL)
        label->label.body = body;
    return label;
}

Stmt *check_jump(Checker *checker, Site site, StmtKind kind)
{
    Stmt *target = kind == STMT_BREAK ? checker->context.breakable : checker->context.loop;
    if (!target)
        return invalid_stmt(site, check_problem(checker, site.at, "'%s' is outside any loop",
                                                kind == STMT_BREAK ? "break" : "continue"));
    Stmt *stmt = stmt_new(kind, site);
    stmt->jump_target = target;
    return stmt;
}

Stmt *check_goto(Checker *checker, Site site, const char *name)
{
    Stmt *stmt = stmt_new(STMT_GOTO, site);
    stmt->label.label = find_label(checker, name);
    LIST_PUSH(checker->gotos, stmt);
    return stmt;
}

void check_gotos(Checker *checker)
{
    FOR_EACH (each, checker->gotos) {
        Stmt *stmt = *each;
        if (stmt->label.label->statement)
            continue;
        stmt->kind = STMT_INVALID;
        stmt->problem = check_problem(checker, stmt->at, "the label '%s' is not defined",
                                      stmt->label.label->name);
    }
}

Stmt *check_return(Checker *checker, Site site, Expr *value)
{
    if (!checker->function)
        return invalid_stmt(site,
                            check_problem(checker, site.at, "'return' is outside a function"));
    Stmt *stmt = stmt_new(STMT_RETURN, site);
    Type *result = checker->function->type->base;
    if (value)
        stmt->expr = result->kind == TYPE_VOID
                         ? convert_to(value, result)
                         : convert_as_if_assigned(checker, value, result, "return");
    return stmt;
}
