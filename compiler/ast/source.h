/* What every kind of node shares: its place in the preprocessed text, and the others' names. */
#pragma once

#include "base/diagnostic.h"
#include "base/list.h"
#include "base/span.h"

#include <stdbool.h>
#include <stdint.h>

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
