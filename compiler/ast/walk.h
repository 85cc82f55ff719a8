/* Visits a tree in source order, parents first. It enters initializers, the lengths of
 * variable-length arrays where they are evaluated, statement expressions and the statement of a
 * directive, but not a directive's clauses. */
#pragma once

#include "ast/unit.h"

/* Any callback may be NULL. Those that return false keep the walk out of the node's children. */
typedef struct Walker {
    bool (*stmt)(struct Walker *walker, Stmt *stmt);
    bool (*expr)(struct Walker *walker, Expr *expr);
    void (*decl)(struct Walker *walker, Decl *decl); /* Where declared; compound literals too. */
    void (*extent)(struct Walker *walker, Extent *extent); /* Where it is evaluated. */
    void *context;
} Walker;

/* Each accepts NULL. */
void walk_stmt(Walker *walker, Stmt *stmt);
void walk_expr(Walker *walker, Expr *expr);
void walk_initializer(Walker *walker, Initializer *initializer);

/* For a callback that has work to do after the children, and then returns false. */
void walk_stmt_children(Walker *walker, Stmt *stmt);
void walk_expr_children(Walker *walker, Expr *expr);

/* Whether evaluating `expr` may store, call or read a volatile object. */
bool expr_has_side_effects(Expr *expr);

bool expr_mentions(Expr *expr, const Decl *variable);
bool stmt_mentions(Stmt *stmt, const Decl *variable);
