/* The state of checking. The grammar's actions build the tree through `check_*` functions, which
 * type each node as it is made. They never fail: what is wrong becomes an invalid node, and an
 * operator on an invalid operand is invalid for the same reason, so a fault is reported once. */
#pragma once

#include "ast/unit.h"
#include "base/table.h"

typedef struct {
    Location at;
    Span span;
} Site;

typedef struct {
    Location at;
    const char *message;
} Problem;

/* What the enclosing statements mean for the one being checked. */
typedef struct {
    Scope *scope;
    Stmt *loop, *selection;
    Stmt *breakable; /* The inner one of those two. */
    bool reports_problems;
} Context;

typedef struct {
    Unit *unit;
    Decl *function; /* NULL at file scope. */
    /* How far into the unit's text the parser has read. Names declared later are not visible. */
    const char *position;
    bool in_system_header; /* At that position. */
    Context context;
    bool in_directive;
    Decl *unfinished; /* Declared, but the parser has not got past its initializer. */
    StmtList gotos;
    Table undeclared; /* From a name that was reported to the message. */
    int problem_count;
} Checker;

#define CHECK_FORMAT __attribute__((format(printf, 3, 4)))

/* Notes the place of the mistake that the message is about, and returns the message. */
const char *check_origin(Location at, const char *message);
/* Notes that the source is wrong, and returns the message. */
const char *check_problem(Checker *checker, Location at, const char *format, ...) CHECK_FORMAT;
/* The same, giving the expression that stands for it. */
Expr *check_reject(Checker *checker, Site site, const char *format, ...) CHECK_FORMAT;
/* Valid C that we cannot translate. It is an error only when the lowering meets it. A problem that
 * has an origin is placed there, and not at this use. */
Expr *check_unsupported(Site site, const char *problem);

Expr *expr_new(ExprKind kind, Type *type, Site site);
/* Accounts for an operand of `expr`, which may be NULL. Returns `expr`, or an invalid expression if
 * the tree has grown too deep. */
Expr *expr_above(Expr *expr, const Expr *operand);
bool expr_is_invalid(const Expr *expr);
Site expr_site(const Expr *expr);
