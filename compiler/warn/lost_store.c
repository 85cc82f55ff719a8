/* Follows a scalar from the end of a region, outwards through the statements around it, until the
 * host reads it or stores in it. There is no flow graph: the search gives up at a jump, and at
 * anything else that it cannot see through. */
#include "warn/analyses.h"

#include "ast/walk.h"
#include "openmp/loop.h"
#include "openmp/syntax.h"

/* Keeps the time linear in a function with many regions. */
enum { MOST_STEPS = 2000 };

/* What a piece of code does with the value. Where branches differ, the later kind counts. */
typedef enum { FATE_LEAVES, FATE_PASSES, FATE_ENDS, FATE_IS_SHARED, FATE_IS_READ } Fate;

typedef struct {
    const Decl *variable;
    const Stmt *region;
    Fate fate;
    const Location *read;
    int steps;
} Search;

static bool follow_expr(Walker *walker, Expr *expr)
{
    Search *search = walker->context;
    if (search->fate != FATE_PASSES)
        return false;
    if (expr->kind == EXPR_ASSIGN && expr_named_decl(expr->assign.target) == search->variable) {
        walk_expr(walker, expr->assign.value);
        search->fate = search->fate == FATE_PASSES ? FATE_ENDS : search->fate;
    } else if (expr->kind == EXPR_UNARY && expr->unary.op == UNARY_ADDRESS &&
               expr_named_decl(expr->unary.operand) == search->variable) {
        search->fate = FATE_IS_SHARED;
    } else if (expr->kind == EXPR_NAME && expr->decl == search->variable) {
        search->fate = FATE_IS_READ;
        search->read = &expr->at;
    } else if (expr->kind == EXPR_INVALID) {
        search->fate = FATE_ENDS;
    }
    return search->fate == FATE_PASSES;
}

static void follow_branches(Walker *walker, Stmt *one, Stmt *other)
{
    Search *search = walker->context;
    if (search->fate != FATE_PASSES)
        return;
    walk_stmt(walker, one);
    Fate first = search->fate;
    if (first == FATE_IS_READ)
        return;
    search->fate = FATE_PASSES;
    walk_stmt(walker, other);
    search->fate = first > search->fate ? first : search->fate;
}

/* A directive that names the variable may give its code a copy. */
static bool is_opaque(const Stmt *stmt, const Decl *variable)
{
    if (stmt->kind != STMT_DIRECTIVE)
        return stmt->kind == STMT_INVALID || stmt->kind == STMT_GOTO;
    const Directive *directive = stmt->directive.directive;
    return !directive_is(directive, ON_DATA_MOTION) &&
           syntax_mentions(&directive->pragma, variable->name);
}

static bool follow_stmt(Walker *walker, Stmt *stmt)
{
    Search *search = walker->context;
    if (search->fate != FATE_PASSES)
        return false;
    if (++search->steps > MOST_STEPS || is_opaque(stmt, search->variable)) {
        search->fate = FATE_ENDS;
    } else if (stmt->kind == STMT_IF) {
        walk_expr(walker, stmt->branch.condition);
        follow_branches(walker, stmt->branch.then, stmt->branch.otherwise);
    } else if (stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE) {
        walk_stmt(walker, stmt->loop.init);
        walk_expr(walker, stmt->loop.condition);
        follow_branches(walker, stmt->loop.body, NULL);
    } else {
        walk_stmt_children(walker, stmt);
    }
    bool jumps =
        stmt->kind == STMT_RETURN || stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE;
    if (jumps && search->fate == FATE_PASSES)
        search->fate = FATE_LEAVES;
    return false;
}

static void follow_from_region(Walker *walker, Stmt *stmt);

static void follow_in_block(Walker *walker, StmtList block)
{
    const Search *search = walker->context;
    size_t holder = 0;
    for (size_t after = block.count; after - holder > 1;) {
        size_t middle = (holder + after) / 2;
        *(block.items[middle]->span.begin <= search->region->span.begin ? &holder : &after) =
            middle;
    }
    follow_from_region(walker, block.items[holder]);
    for (size_t i = holder + 1; i < block.count && search->fate == FATE_PASSES; i++)
        walk_stmt(walker, block.items[i]);
}

static bool enter_holder(Walker *inner, Stmt *stmt)
{
    Walker *walker = inner->context;
    if (span_contains(stmt->span, ((Search *)walker->context)->region->span))
        follow_from_region(walker, stmt);
    return false;
}

/* Follows the part of `stmt` that runs after the region, which is in it. */
static void follow_from_region(Walker *walker, Stmt *stmt)
{
    Search *search = walker->context;
    if (stmt == search->region)
        return;
    if (stmt->kind == STMT_BLOCK && stmt->block.count)
        follow_in_block(walker, stmt->block);
    else
        walk_stmt_children(&(Walker){.stmt = enter_holder, .context = walker}, stmt);
    if (stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE || stmt->kind == STMT_DO) {
        walk_expr(walker, stmt->loop.step);
        walk_expr(walker, stmt->loop.condition);
    }
}

typedef struct {
    const Decl *variable;
    const Location *store;
    bool is_named_by_construct;
    int other_uses; /* Than as the target of a statement's own assignment. */
} Usage;

static bool strike_if_stored_through(Walker *walker, Expr *expr)
{
    const Decl **parameter = walker->context;
    const Expr *target = expr_stored_place(expr);
    const Expr *pointer = target ? expr_dereferenced_pointer(target) : NULL;
    if (pointer && expr_named_decl(pointer) == *parameter)
        *parameter = NULL;
    return *parameter != NULL;
}

/* A function of the C library that takes a pointer to a number which is not const stores there. */
static bool stores_through(const Decl *callee, size_t index)
{
    if (callee->definition && index < callee->definition->parameters.count) {
        const Decl *parameter = callee->definition->parameters.items[index];
        walk_stmt(&(Walker){.expr = strike_if_stored_through, .context = &parameter},
                  callee->definition->body);
        return !parameter;
    }
    TypeList types = callee->type->function.parameters;
    return callee->in_system_header && index < types.count &&
           types.items[index]->kind == TYPE_POINTER && type_is_scalar(types.items[index]->base) &&
           !(type_qualifiers(types.items[index]->base) & QUALIFIER_CONST);
}

/* The `x` of `f(&x)`, if `f` stores in it. */
static const Expr *result_argument(const Expr *call, const Decl *variable)
{
    const Decl *callee = call->kind == EXPR_CALL ? expr_called_function(call) : NULL;
    for (size_t i = 0; callee && i < call->call.arguments.count; i++) {
        const Expr *argument = expr_without_implicit_casts(call->call.arguments.items[i]);
        if (argument->kind == EXPR_UNARY && argument->unary.op == UNARY_ADDRESS &&
            expr_named_decl(argument->unary.operand) == variable && stores_through(callee, i))
            return argument->unary.operand;
    }
    return NULL;
}

static bool count_use(Walker *walker, Expr *expr)
{
    Usage *usage = walker->context;
    usage->other_uses += expr->kind == EXPR_NAME && expr->decl == usage->variable;
    const Expr *target = expr_stored_place(expr);
    if (!target)
        target = result_argument(expr, usage->variable);
    if (!usage->store && target && expr_named_decl(target) == usage->variable)
        usage->store = &target->at;
    return true;
}

static bool note_statement(Walker *walker, Stmt *stmt)
{
    Usage *usage = walker->context;
    const Directive *directive = stmt->kind == STMT_DIRECTIVE ? stmt->directive.directive : NULL;
    usage->is_named_by_construct |=
        directive && (syntax_mentions(&directive->pragma, usage->variable->name) ||
                      loop_nest_counts_with(directive->nest, usage->variable));
    const Expr *target = stmt->kind == STMT_EXPRESSION ? expr_stored_place(stmt->expr) : NULL;
    usage->other_uses -= target && expr_named_decl(target) == usage->variable;
    return true;
}

LostStore lost_store_find(const DeviceConstruct *region, const Decl *variable)
{
    Search search = {variable, region->stmt, .fate = FATE_PASSES};
    follow_from_region(&(Walker){.stmt = follow_stmt, .expr = follow_expr, .context = &search},
                       region->function->definition->body);
    Usage usage = {.variable = variable};
    walk_stmt(&(Walker){.stmt = note_statement, .expr = count_use, .context = &usage},
              region->stmt);

    /* A value that the region never uses itself can only be meant for whoever sees it next. */
    bool is_seen_outside =
        search.fate == FATE_IS_SHARED || (!variable->function && search.fate <= FATE_PASSES);
    bool is_read = search.fate == FATE_IS_READ;
    return (LostStore){is_read || (is_seen_outside && !usage.other_uses),
                       usage.is_named_by_construct, usage.store, is_read ? search.read : NULL};
}
