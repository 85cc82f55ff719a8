/* OpenMP 5.2, section 17.2: which leaves of a combined construct a clause applies to. Most go to
 * every leaf that takes them. The data-sharing clauses go to some, and imply `shared` or `map` on
 * the leaves outside those, so that a value can flow in or a result out. */
#include "openmp/split.h"

#include "base/arena.h"
#include "openmp/clause.h"
#include "openmp/name.h"

Stmt *split_statement(Stmt *stmt)
{
    while (stmt->directive.directive->inner_leaf) {
        Directive *leaf = stmt->directive.directive->inner_leaf;
        Stmt *body = stmt->directive.body;
        if (!body || body->kind != STMT_DIRECTIVE || body->directive.directive != leaf) {
            body = arena_copy(stmt, sizeof *stmt);
            body->directive.directive = leaf;
            stmt->directive.body = body;
        }
        stmt = body;
    }
    return stmt;
}

static DirectiveSet outermost(const Directive *first, DirectiveSet kinds)
{
    while (!directive_is(first, kinds))
        first = first->inner_leaf;
    return DIRECTIVE_BIT(first->kind);
}

static DirectiveSet innermost(const Directive *first, DirectiveSet kinds)
{
    const Directive *leaf = directive_innermost_leaf(first);
    while (!directive_is(leaf, kinds))
        leaf = leaf->outer_leaf;
    return DIRECTIVE_BIT(leaf->kind);
}

/* The leaves that a clause of this kind applies to, with `target` left to `apply_to_target`. */
static DirectiveSet receivers(const Directive *first, ClauseKind kind)
{
    DirectiveSet leaves = name_leaves(first), takers = leaves & clause_places(kind);
    if (kind == CLAUSE_PRIVATE || kind == CLAUSE_LINEAR || kind == CLAUSE_INDUCTION)
        return innermost(first, takers);
    if (kind == CLAUSE_NOWAIT)
        return outermost(first, takers);
    if (kind == CLAUSE_SHARED || (kind == CLAUSE_DEFAULT && takers != ON(TARGET)))
        return takers & ~ON(TARGET);
    if (kind == CLAUSE_IN_REDUCTION || kind == CLAUSE_FIRSTPRIVATE || kind == CLAUSE_REDUCTION) {
        if (takers & (ON(FOR) | ON(SECTIONS) | ON(SINGLE) | ON(TASKLOOP) | ON(LOOP)))
            takers &= ~ON(PARALLEL);
        if (takers & (ON(DISTRIBUTE) | ON(LOOP)))
            takers &= ~ON(TEAMS);
    }
    return kind == CLAUSE_FIRSTPRIVATE && first->inner_leaf ? takers & ~ON(TARGET) : takers;
}

static void apply(Directive *first, const Clause *clause, DirectiveSet leaves)
{
    for (Directive *leaf = first; leaf; leaf = leaf->inner_leaf)
        if (directive_is(leaf, leaves))
            LIST_PUSH(leaf->clauses, *clause);
}

static void imply(Directive *first, ClauseKind kind, Item item, DirectiveSet leaves)
{
    for (Directive *leaf = first; leaf; leaf = leaf->inner_leaf)
        if (directive_is(leaf, leaves) && !directive_item(leaf, kind, item.variable))
            LIST_PUSH(leaf->clauses, clause_implied(kind, item));
}

/* A linear variable enters and leaves through the outer leaves. */
static void imply_around_linear(Directive *first, const Clause *linear)
{
    DirectiveSet others = ~receivers(first, CLAUSE_LINEAR) & ~ON(TARGET);
    FOR_EACH (item, linear->items) {
        imply(first, CLAUSE_FIRSTPRIVATE, *item, receivers(first, CLAUSE_FIRSTPRIVATE) & others);
        imply(first, CLAUSE_LASTPRIVATE, *item, receivers(first, CLAUSE_LASTPRIVATE) & others);
    }
}

static bool gives_result(ClauseKind kind)
{
    return kind == CLAUSE_LASTPRIVATE || kind == CLAUSE_REDUCTION || kind == CLAUSE_LINEAR ||
           kind == CLAUSE_IN_REDUCTION || kind == CLAUSE_INDUCTION;
}

static void imply_shared(Directive *first, Item item)
{
    for (Directive *leaf = first; leaf->inner_leaf; leaf = leaf->inner_leaf)
        if (directive_is(leaf, ON(TEAMS) | ON(PARALLEL)) &&
            !directive_item(leaf, CLAUSE_FIRSTPRIVATE, item.variable) &&
            !directive_item(leaf, CLAUSE_REDUCTION, item.variable))
            imply(leaf, CLAUSE_SHARED, item, DIRECTIVE_BIT(leaf->kind));
}

static bool is_on_device_already(const Directive *target, const Decl *variable)
{
    return directive_item(target, CLAUSE_MAP, variable) ||
           directive_item(target, CLAUSE_IS_DEVICE_PTR, variable) ||
           directive_item(target, CLAUSE_HAS_DEVICE_ADDR, variable);
}

static void apply_to_target(Directive *target)
{
    /* The map of one part of an array does not stand for another's. */
    const Directive as_written = *target;
    FOR_EACH (clause, target->written) {
        if (!gives_result(clause->kind))
            continue;
        FOR_EACH (item, clause->items) {
            if (is_on_device_already(&as_written, item->variable))
                continue;
            Clause map = clause_implied(CLAUSE_MAP, *item);
            map.keyword = KEYWORD_TOFROM;
            if (clause->kind == CLAUSE_IN_REDUCTION)
                map.modifiers = 1U << MODIFIER_ALWAYS;
            LIST_PUSH(target->clauses, map);
        }
    }
    FOR_EACH (clause, target->written) {
        if (clause->kind != CLAUSE_FIRSTPRIVATE || clause->leaves)
            continue;
        FOR_EACH (item, clause->items)
            if (!is_on_device_already(target, item->variable))
                imply(target, CLAUSE_FIRSTPRIVATE, *item, ON(TARGET));
    }
}

void split_clauses(Directive *first)
{
    for (Directive *leaf = first; leaf; leaf = leaf->inner_leaf)
        leaf->written = first->written;
    FOR_EACH (clause, first->written)
        apply(first, clause, clause->leaves ? clause->leaves : receivers(first, clause->kind));

    FOR_EACH (clause, first->written) {
        if (clause->kind == CLAUSE_LINEAR)
            imply_around_linear(first, clause);
        if (gives_result(clause->kind) || clause->kind == CLAUSE_FIRSTPRIVATE)
            FOR_EACH (item, clause->items)
                imply_shared(first, *item);
    }
    if (first->kind == DIRECTIVE_TARGET)
        apply_to_target(first);
}
