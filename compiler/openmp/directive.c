/* Questions about a directive that every stage asks. */
#include "openmp/directive.h"

const Clause *directive_clause(const Directive *directive, ClauseKind kind)
{
    FOR_EACH (clause, directive->clauses)
        if (clause->kind == kind)
            return clause;
    return NULL;
}

const Item *directive_item(const Directive *directive, ClauseKind kind, const Decl *variable)
{
    FOR_EACH (clause, directive->clauses) {
        if (clause->kind != kind)
            continue;
        FOR_EACH (item, clause->items)
            if (item->variable == variable)
                return item;
    }
    return NULL;
}

bool directive_reduces_parts(const Directive *directive, const Decl *variable)
{
    int count = 0;
    FOR_EACH (clause, directive->clauses)
        FOR_EACH (item, clause->items)
            count += clause->kind == CLAUSE_REDUCTION && item->variable == variable;
    return count > 1;
}

bool directive_reduces_any_parts(const Directive *directive)
{
    FOR_EACH (clause, directive->clauses)
        FOR_EACH (item, clause->items)
            if (directive_reduces_parts(directive, item->variable))
                return true;
    return false;
}

bool directive_is(const Directive *directive, DirectiveSet kinds)
{
    return directive && (DIRECTIVE_BIT(directive->kind) & kinds);
}

Directive *directive_enclosing(const Directive *directive, DirectiveSet kinds)
{
    Directive *outer = directive->parent;
    while (outer && !directive_is(outer, kinds))
        outer = outer->parent;
    return outer;
}

Directive *directive_innermost_leaf(const Directive *directive)
{
    while (directive->inner_leaf)
        directive = directive->inner_leaf;
    return (Directive *)directive;
}

Stmt *directive_sole_statement(Stmt *stmt)
{
    if (!stmt || stmt->kind != STMT_BLOCK)
        return stmt;
    Stmt *sole = NULL;
    FOR_EACH (inner, stmt->block) {
        if ((*inner)->kind == STMT_EMPTY)
            continue;
        if (sole)
            return stmt;
        sole = *inner;
    }
    return sole ? directive_sole_statement(sole) : stmt;
}

bool clause_has_modifier(const Clause *clause, Modifier modifier)
{
    return clause->modifiers & (1U << modifier);
}

bool item_is_variable(const Item *item)
{
    return item->variable && item->base.expr->kind == EXPR_NAME && item->sections.count == 0;
}
