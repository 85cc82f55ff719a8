/* A task on a device runs at once and is then taken to be complete. One with `detach` is complete
 * only when its event has been fulfilled too, and nothing on a device can wait for that. So the
 * clause is accepted where the same thread fulfils the event before anything could wait:
 *
 *     #pragma omp task detach(event) depend(out: x)
 *     x = 1;
 *     omp_fulfill_event(event);          here or in the task, and under no condition
 *     #pragma omp task depend(in: x)
 */
#include "lower/openmp/construct.h"

#include "ast/walk.h"

typedef enum { GOES_ON, FULFILLS, MAY_WAIT } Outcome;

typedef struct {
    const Directive *task;
    const Decl *event;
    bool may_wait;
} Search;

static bool is_apart(const Item *item, const Directive *task)
{
    FOR_EACH (clause, task->clauses)
        FOR_EACH (other, clause->items)
            if (clause->kind == CLAUSE_DEPEND &&
                (clause->keyword == KEYWORD_DEPOBJ || !item || !item->variable ||
                 item->base_pointer.expr || !other->variable || other->base_pointer.expr ||
                 item->variable == other->variable))
                return false;
    return true;
}

static bool may_depend_on(const Directive *later, const Directive *task)
{
    FOR_EACH (clause, later->clauses)
        FOR_EACH (item, clause->items)
            if (clause->kind == CLAUSE_DEPEND &&
                !is_apart(clause->keyword == KEYWORD_DEPOBJ ? NULL : item, task))
                return true;
    return false;
}

static bool survey_stmt(Walker *walker, Stmt *stmt)
{
    Search *search = walker->context;
    if (stmt->kind == STMT_DIRECTIVE)
        search->may_wait |= !directive_is(stmt->directive.directive, ON(ATOMIC) | ON(FLUSH));
    search->may_wait |= stmt->kind == STMT_GOTO || stmt->kind == STMT_RETURN ||
                        stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE;
    return true;
}

static bool survey_expr(Walker *walker, Expr *expr)
{
    Search *search = walker->context;
    const Decl *callee = expr->kind == EXPR_CALL ? expr_called_function(expr) : NULL;
    const Expr *target = expr_stored_place(expr);
    search->may_wait |= (expr->kind == EXPR_CALL && !(callee && callee->in_system_header)) ||
                        (target && expr_named_decl(target) == search->event);
    return true;
}

static bool fulfills(const Stmt *stmt, const Decl *event)
{
    const Expr *call = stmt->kind == STMT_EXPRESSION ? stmt->expr : NULL;
    return call && expr_calls_library(call, LIBRARY_FULFILLS_EVENT) &&
           call->call.arguments.count == 1 &&
           expr_named_decl(call->call.arguments.items[0]) == event;
}

/* Code in a task has no way out but its end, and cannot wait for that task or its siblings. */
static bool task_fulfills(const Stmt *body, const Decl *event)
{
    if (body->kind == STMT_BLOCK)
        FOR_EACH (child, body->block)
            if (task_fulfills(*child, event))
                return true;
    return fulfills(body, event);
}

static Outcome follow(Search *search, Stmt *stmt)
{
    if (fulfills(stmt, search->event))
        return FULFILLS;
    const Directive *directive = stmt->kind == STMT_DIRECTIVE ? stmt->directive.directive : NULL;
    if (directive_is(directive, ON(TASK))) {
        if (may_depend_on(directive, search->task) ||
            directive_item(directive, CLAUSE_DETACH, search->event))
            return MAY_WAIT;
        return task_fulfills(stmt->directive.body, search->event) ? FULFILLS : GOES_ON;
    }
    walk_stmt(&(Walker){.stmt = survey_stmt, .expr = survey_expr, .context = search}, stmt);
    return search->may_wait ? MAY_WAIT : GOES_ON;
}

typedef struct {
    const Stmt *stmt;
    StmtList after; /* In the same block. */
} Siblings;

static bool find_siblings(Walker *walker, Stmt *stmt)
{
    Siblings *siblings = walker->context;
    bool is_after = false;
    if (stmt->kind == STMT_BLOCK)
        FOR_EACH (child, stmt->block) {
            if (is_after)
                LIST_PUSH(siblings->after, *child);
            is_after |= *child == siblings->stmt;
        }
    return true;
}

bool detach_is_fulfilled_in_time(const Stmt *stmt)
{
    const Directive *task = stmt->directive.directive;
    Search search = {.task = task,
                     .event = directive_clause(task, CLAUSE_DETACH)->items.items[0].variable};
    if (task_fulfills(stmt->directive.body, search.event))
        return true;
    Siblings siblings = {.stmt = stmt};
    walk_stmt(&(Walker){.stmt = find_siblings, .context = &siblings},
              task->pragma.function->definition->body);
    FOR_EACH (sibling, siblings.after) {
        Outcome outcome = follow(&search, *sibling);
        if (outcome != GOES_ON)
            return outcome == FULFILLS;
    }
    return false;
}
