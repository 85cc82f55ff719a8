/* OpenMP 5.2, section 5.1.1. What the rules make private is written down as a clause, so that later
 * stages may take any other outer variable as shared. */
#include "openmp/sharing.h"

#include "openmp/clause.h"
#include "openmp/declare.h"
#include "openmp/item.h"
#include "openmp/name.h"
#include "openmp/scratch.h"
#include "openmp/split.h"

#include "openmp/syntax.h"
#include "openmp/uses.h"

static Keyword category_of(const Decl *variable)
{
    if (variable->type->kind == TYPE_POINTER)
        return KEYWORD_POINTER;
    return type_is_scalar(variable->type) ? KEYWORD_SCALAR : KEYWORD_AGGREGATE;
}

static Keyword default_for(const Directive *leaf, ClauseKind kind, const Decl *variable)
{
    FOR_EACH (clause, leaf->clauses)
        if (clause->kind == kind &&
            (clause->category == KEYWORD_ALL || clause->category == category_of(variable)))
            return clause->keyword;
    return KEYWORD_DEFAULT;
}

Keyword sharing_on_target(const Directive *target, const Decl *variable)
{
    Keyword rule = default_for(target, CLAUSE_DEFAULTMAP, variable);
    if (rule == KEYWORD_DEFAULT)
        rule = default_for(target, CLAUSE_DEFAULT, variable);
    return rule == KEYWORD_SHARED ? KEYWORD_DEFAULT : rule;
}

/* The clauses of a host construct are not parsed, so their words must tell. */
bool sharing_is_private_on_host(const Directive *target, const Decl *variable)
{
    static const ClauseKind kinds[] = {CLAUSE_PRIVATE,   CLAUSE_FIRSTPRIVATE, CLAUSE_LASTPRIVATE,
                                       CLAUSE_REDUCTION, CLAUSE_LINEAR,       CLAUSE_INDUCTION};
    for (const Directive *outer = target; (outer = directive_enclosing(outer, ON_PRIVATIZING));)
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            if (syntax_clause_lists(&outer->pragma, clause_name(kinds[i]), variable->name))
                return true;
    return false;
}

static bool is_mapped_by(const Directive *target, const Decl *variable)
{
    if (declare_target_of(variable).kind != DECLARE_TARGET_NONE ||
        directive_item(target, CLAUSE_HAS_DEVICE_ADDR, variable))
        return true;
    const Item *item = directive_item(target, CLAUSE_MAP, variable);
    if (item && !item->base_pointer.expr)
        return true;
    Keyword rule = sharing_on_target(target, variable);
    if (rule == KEYWORD_DEFAULT)
        return category_of(variable) == KEYWORD_AGGREGATE;
    return rule != KEYWORD_FIRSTPRIVATE && rule != KEYWORD_PRIVATE && rule != KEYWORD_NONE;
}

/* Whether all the threads that could run `task` share the variable where the task is created. */
static bool is_shared_around(const Directive *task, const Decl *variable)
{
    bool is_automatic = variable->storage == STORAGE_AUTOMATIC;
    for (const Directive *outer = task->parent; outer; outer = outer->parent) {
        bool is_declared_inside = variable->span.begin > outer->pragma.span.begin;
        if ((is_automatic && is_declared_inside) || uses_is_privatized_by(outer, variable))
            return false;
        if (directive_is(outer, ON(PARALLEL) | ON(TEAMS)))
            return true;
        if (outer->kind == DIRECTIVE_TARGET)
            return is_declared_inside || is_mapped_by(outer, variable);
    }
    return !is_automatic;
}

static bool is_determined(const Directive *leaf, const Decl *variable)
{
    for (; leaf; leaf = leaf->inner_leaf)
        if (uses_is_privatized_by(leaf, variable) ||
            directive_item(leaf, CLAUSE_SHARED, variable) ||
            directive_item(leaf, CLAUSE_IN_REDUCTION, variable) ||
            directive_item(leaf, CLAUSE_DETACH, variable))
            return true;
    return declare_is_threadprivate(variable) || variable->in_system_header;
}

static void apply_default(Directive *leaf, const Use *use)
{
    Decl *variable = use->variable;
    Keyword rule = default_for(leaf, CLAUSE_DEFAULT, variable);
    if (rule == KEYWORD_DEFAULT && directive_is(leaf, ON_TASKS) &&
        !is_shared_around(leaf, variable))
        rule = KEYWORD_FIRSTPRIVATE;
    bool is_constant = type_qualifiers(variable->type) & QUALIFIER_CONST;

    if (rule == KEYWORD_NONE && !is_constant)
        error_at(use->at, "'%s' is in no data-sharing clause of a '%s' with default(none)",
                 variable->name, name_spelling(leaf));
    else if (rule == KEYWORD_FIRSTPRIVATE || rule == KEYWORD_PRIVATE)
        LIST_PUSH(leaf->clauses,
                  clause_implied(rule == KEYWORD_PRIVATE && !is_constant ? CLAUSE_PRIVATE
                                                                         : CLAUSE_FIRSTPRIVATE,
                                 item_of_variable(variable, use->at)));
}

/* The loops that a transformation generates assign the variables of the original ones. */
static void privatize_transformed(const Directive *transformation)
{
    Directive *outer = transformation->parent;
    while (directive_is(outer, ON_TRANSFORMATIONS))
        outer = outer->parent;
    if (!directive_is(outer, ON_SHARED_LOOPS) || !outer->nest)
        return;
    FOR_EACH (loop, transformation->nest->loops) {
        Decl *variable = loop->variable;
        if (!loop->declares_variable && !uses_is_privatized_by(outer, variable) &&
            !span_contains(outer->nest->body->span, loop->stmt->span))
            LIST_PUSH(outer->clauses,
                      clause_implied(CLAUSE_PRIVATE, item_of_variable(variable, outer->at)));
    }
}

/* Whether nothing can read the variable once the region, or else the function, has ended. */
static bool is_temporary(const Directive *leaf, const Decl *variable)
{
    const Directive *target = directive_enclosing(leaf, ON(TARGET));
    if (target && variable->span.begin < target->pragma.span.begin)
        return !is_mapped_by(target, variable);
    return variable->storage == STORAGE_AUTOMATIC;
}

static bool is_privatized_on_line(const Directive *last, const Decl *variable)
{
    for (const Directive *leaf = last; leaf; leaf = leaf->outer_leaf)
        if (uses_is_privatized_by(leaf, variable))
            return true;
    return false;
}

static void privatize_scratch(Stmt *stmt, Stmt *scope)
{
    Directive *leaf = stmt->directive.directive;
    Uses uses = uses_of_construct(stmt, NULL);
    FOR_EACH (use, uses.variables) {
        Decl *variable = (*use)->variable;
        if ((*use)->is_assigned && type_is_scalar(variable->type) &&
            !is_privatized_on_line(leaf, variable) && is_temporary(leaf, variable) &&
            scratch_is_confined(variable, leaf->nest->body, scope))
            LIST_PUSH(leaf->clauses,
                      clause_implied(CLAUSE_PRIVATE, item_of_variable(variable, (*use)->at)));
    }
}

static bool is_listed_as_private(const Directive *leaf, const Decl *variable)
{
    return directive_item(leaf, CLAUSE_PRIVATE, variable) ||
           directive_item(leaf, CLAUSE_LASTPRIVATE, variable) ||
           directive_item(leaf, CLAUSE_LINEAR, variable);
}

/* The variable of a `simd` or `loop` keeps its last value, for any code that goes on to read it. */
static void keep_last_iteration(Directive *last, Stmt *scope)
{
    FOR_EACH (loop, last->nest->loops) {
        Decl *variable = loop->variable;
        if (loop->declares_variable || is_listed_as_private(last, variable) ||
            (is_temporary(last, variable) &&
             scratch_is_confined(variable, last->nest->loops.items[0].stmt, scope)))
            continue;
        for (Directive *leaf = last; leaf; leaf = leaf->outer_leaf)
            if (directive_is(leaf, ON_SHARED_LOOPS))
                LIST_PUSH(leaf->clauses,
                          clause_implied(CLAUSE_LASTPRIVATE, item_of_variable(variable, leaf->at)));
    }
}

/* A `groupprivate` variable has a copy for each team, or one if there are no teams. */
static void privatize_per_team(Stmt *stmt)
{
    Directive *leaf = stmt->directive.directive;
    Uses uses = uses_of_construct(stmt, NULL);
    FOR_EACH (use, uses.variables)
        if (declare_is_groupprivate((*use)->variable))
            LIST_PUSH(
                leaf->clauses,
                clause_implied(CLAUSE_PRIVATE, item_of_variable((*use)->variable, (*use)->at)));
}

static void apply_defaults(Stmt *stmt)
{
    Directive *leaf = stmt->directive.directive;
    Uses uses = uses_of_construct(split_statement(stmt), NULL);
    FOR_EACH (use, uses.variables)
        if (!is_determined(leaf, (*use)->variable))
            apply_default(leaf, *use);
}

void sharing_complete(Stmt *stmt, Stmt *scope)
{
    Directive *leaf = stmt->directive.directive;
    if (directive_is(leaf, ON(TARGET) | ON(TEAMS)) && declare_has_groupprivate())
        privatize_per_team(stmt);
    if (directive_is(leaf, ON_TASKS) ||
        (directive_is(leaf, ON_GENERATORS) && directive_clause(leaf, CLAUSE_DEFAULT)))
        apply_defaults(stmt);
    if (!leaf->nest)
        return;
    if (directive_is(leaf, ON(SIMD) | ON(LOOP)))
        keep_last_iteration(leaf, scope);
    if (directive_is(leaf, ON_TRANSFORMATIONS))
        privatize_transformed(leaf);
    else if (!leaf->inner_leaf)
        privatize_scratch(stmt, scope);
}
