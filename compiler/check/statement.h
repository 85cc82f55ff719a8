/* Checks statements. One that holds others is opened before they are parsed, so that they can refer
 * to it, and closed after. */
#pragma once

#include "check/checker.h"

typedef struct {
    Stmt *stmt;
    Context outer, inner;
} OpenStmt;

Stmt *stmt_new(StmtKind kind, Site site);
Stmt *invalid_stmt(Site site, const char *problem);

/* For a block, a loop, a switch or a directive. */
OpenStmt *statement_open(Checker *checker, StmtKind kind);
Stmt *statement_close(Checker *checker, Site site, OpenStmt *open);

/* `item` may be NULL. */
OpenStmt *block_add(OpenStmt *block, Stmt *item);
Stmt *check_loop(Checker *checker, Site site, OpenStmt *open, Stmt *init, Expr *condition,
                 Expr *step, Stmt *body);
OpenStmt *switch_open(Checker *checker, Expr *value);
Stmt *check_switch(Checker *checker, Site site, OpenStmt *open, Stmt *body);
Stmt *check_if(Checker *checker, Site site, Expr *condition, Stmt *then, Stmt *otherwise);
Stmt *check_expression_statement(Site site, Expr *expr);
Stmt *check_declaration_statement(Site site, DeclList decls);
Expr *check_statement_expression(Site site, Stmt *block);

/* A label has an empty statement until `label_attach` gives it one. `low` is NULL for `default`. */
Stmt *check_case(Checker *checker, Site site, Expr *low, Expr *high);
Stmt *check_label(Checker *checker, Site site, const char *name);
Stmt *label_attach(Site site, Stmt *label, Stmt *body);
/* GNU C's `__label__ name;` */
void declare_local_label(Checker *checker, const char *name);

/* `kind` is STMT_BREAK or STMT_CONTINUE. */
Stmt *check_jump(Checker *checker, Site site, StmtKind kind);
Stmt *check_goto(Checker *checker, Site site, const char *name);
Stmt *check_return(Checker *checker, Site site, Expr *value);
/* At the end of a function. */
void check_gotos(Checker *checker);
