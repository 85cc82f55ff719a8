/* What every kind of node shares: its place in the preprocessed text, and the others' names. */
#pragma once

#include "base/diagnostic.h"
#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>

/* Bytes of the unit's text, or of the expansion of a directive's macros. `end` is exclusive. A
 * span of several lines holds the line markers between them. */
typedef struct {
    const char *begin, *end;
} Span;

typedef struct Decl Decl;
typedef struct Expr Expr;
typedef struct Initializer Initializer;
typedef struct Scope Scope;
typedef struct Stmt Stmt;
typedef struct Type Type;
typedef struct Unit Unit;

typedef LIST(Decl *) DeclList;
typedef LIST(Expr *) ExprList;
typedef LIST(Stmt *) StmtList;
typedef LIST(Type *) TypeList;

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.begin);
}

static inline bool span_contains(Span outer, Span inner)
{
    return (uintptr_t)outer.begin <= (uintptr_t)inner.begin &&
           (uintptr_t)inner.end <= (uintptr_t)outer.end;
}
