/* Searches in source order, with no flow graph: they follow the straight line after a region, and
 * give up at anything that they cannot see through. */
#include "plan/evidence.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "openmp/syntax.h"

#include <string.h>

typedef struct {
    const Decl *variable;
    const Stmt *region;
    bool is_past_region, is_settled;
    const Location *found;
} Search;

static bool find_read_in_expr(Walker *walker, Expr *expr)
{
    Search *search = walker->context;
    if (!search->is_past_region || search->is_settled)
        return false;
    if (expr->kind == EXPR_ASSIGN && expr_named_decl(expr->assign.target) == search->variable) {
        walk_expr(walker, expr->assign.value);
        search->is_settled = true;
    } else if (expr->kind == EXPR_UNARY && expr->unary.op == UNARY_ADDRESS) {
        search->is_settled = expr_named_decl(expr->unary.operand) == search->variable;
    } else if (expr->kind == EXPR_NAME && expr->decl == search->variable) {
        search->found = &expr->at;
        search->is_settled = true;
    }
    return !search->is_settled;
}

static bool find_read_in_stmt(Walker *walker, Stmt *stmt)
{
    Search *search = walker->context;
    if (search->is_settled)
        return false;
    if (search->is_past_region) {
        bool may_be_private =
            stmt->kind == STMT_DIRECTIVE &&
            !directive_is(stmt->directive.directive, ON_DATA_MOTION) &&
            syntax_mentions(&stmt->directive.directive->pragma, search->variable->name);
        search->is_settled = may_be_private || stmt->kind == STMT_GOTO || stmt->kind == STMT_BREAK;
        return !search->is_settled;
    }
    if (stmt == search->region) {
        search->is_past_region = true;
        return false;
    }
    if (stmt->kind == STMT_IF && span_contains(stmt->branch.then->span, search->region->span)) {
        walk_stmt(walker, stmt->branch.then);
        return false;
    }
    return span_contains(stmt->span, search->region->span);
}

const Location *evidence_later_read(const DeviceConstruct *region, const Decl *variable)
{
    Search search = {.variable = variable, .region = region->stmt};
    walk_stmt(&(Walker){.stmt = find_read_in_stmt, .expr = find_read_in_expr, .context = &search},
              region->function->definition->body);
    return search.found;
}

/* The pointer that `expr` reads or writes through, or NULL. */
static const Decl *dereferenced(const Expr *expr)
{
    if (expr->kind == EXPR_INDEX)
        return expr_named_decl(expr->index.base);
    bool is_dereference = expr->kind == EXPR_UNARY && expr->unary.op == UNARY_DEREFERENCE;
    return is_dereference ? expr_named_decl(expr->unary.operand) : NULL;
}

static bool find_dereference(Walker *walker, Expr *expr)
{
    Search *search = walker->context;
    if (!search->found && dereferenced(expr) == search->variable)
        search->found = &expr->at;
    return expr->kind != EXPR_UNARY || expr->unary.op != UNARY_ADDRESS;
}

const Location *evidence_dereference(const DeviceConstruct *region, const Decl *pointer)
{
    Search search = {.variable = pointer};
    walk_stmt(&(Walker){.expr = find_dereference, .context = &search}, region->stmt);
    return search.found;
}

typedef struct {
    const Decl *pointer;
    bool unit_maps_lastingly; /* So a function of the unit may map what it is given. */
    bool is_allocated, escapes;
} Tracker;

static bool is_host_allocation(const Expr *value)
{
    static const char *const allocators[] = {"malloc", "calloc", "realloc", "aligned_alloc"};
    while (value->kind == EXPR_CAST)
        value = value->cast.operand;
    const Decl *callee = value->kind == EXPR_CALL ? expr_called_function(value) : NULL;
    for (size_t i = 0; callee && i < COUNT_OF(allocators); i++)
        if (strcmp(callee->name, allocators[i]) == 0)
            return true;
    return false;
}

static void track_store(Tracker *tracker, const Expr *value)
{
    if (is_host_allocation(value))
        tracker->is_allocated = true;
    else
        tracker->escapes = true;
}

static bool cannot_map(const Tracker *tracker, const Decl *callee)
{
    if (callee && callee->definition)
        return !tracker->unit_maps_lastingly;
    static const char *const harmless[] = {"free", "memset", "memcpy", "fread", "fwrite"};
    for (size_t i = 0; callee && i < COUNT_OF(harmless); i++)
        if (strcmp(callee->name, harmless[i]) == 0)
            return true;
    return false;
}

static bool is_test(const Expr *expr)
{
    return (expr->kind == EXPR_UNARY && expr->unary.op == UNARY_NOT) ||
           (expr->kind == EXPR_BINARY && binary_operator_is_comparison(expr->binary.op));
}

static bool track_operand(Walker *walker, Expr *expr);

static bool track_expr(Walker *walker, Expr *expr)
{
    Tracker *tracker = walker->context;
    if (expr->kind == EXPR_ASSIGN && expr_named_decl(expr->assign.target) == tracker->pointer) {
        track_store(tracker, expr->assign.value);
        return false;
    }
    if (dereferenced(expr) || is_test(expr) ||
        (expr->kind == EXPR_CALL && cannot_map(tracker, expr_called_function(expr)))) {
        walk_expr_children(&(Walker){.expr = track_operand, .context = walker}, expr);
        return false;
    }
    tracker->escapes |= expr->kind == EXPR_NAME && expr->decl == tracker->pointer;
    tracker->escapes |= expr->kind == EXPR_UNARY && expr->unary.op == UNARY_ADDRESS &&
                        dereferenced(expr->unary.operand) == tracker->pointer;
    return true;
}

/* An operand that may be the pointer itself. The context is the walker that tracks it. */
static bool track_operand(Walker *walker, Expr *expr)
{
    if (!expr_named_decl(expr))
        walk_expr(walker->context, expr);
    return false;
}

static bool is_never_mapped(const Plan *plan, const Decl *pointer)
{
    Tracker tracker = {.pointer = pointer};
    FOR_EACH (data, plan->data_constructs) {
        const Directive *directive = (*data)->directive;
        if ((*data)->function == pointer->function &&
            syntax_mentions(&directive->pragma, pointer->name))
            return false;
        tracker.unit_maps_lastingly |= directive->kind == DIRECTIVE_TARGET_ENTER_DATA;
    }
    if (pointer->initializer)
        FOR_EACH (item, pointer->initializer->items)
            track_store(&tracker, item->value);
    walk_stmt(&(Walker){.expr = track_expr, .context = &tracker},
              pointer->function->definition->body);
    return tracker.is_allocated && !tracker.escapes;
}

bool evidence_is_never_mapped(const Plan *plan, const Decl *pointer)
{
    static Table answers;
    if (!pointer->function || pointer->is_parameter)
        return false;
    if (!table_get(&answers, pointer))
        table_put(&answers, pointer, NEW(bool, is_never_mapped(plan, pointer)));
    return *(bool *)table_get(&answers, pointer);
}
