/* The functions that gcc and clang know without a declaration. */
#pragma once

#include "check/expression.h"

#define BUILTIN_PREFIX "__builtin_"

/* Whether `name` can only be a builtin, by its prefix. */
bool builtin_is_reserved_name(const char *name);
/* NULL if we do not know it. A type-generic builtin has no prototype. */
Decl *builtin_declare(Checker *checker, const char *name);
/* A call of a builtin that has no prototype. */
Expr *builtin_check_call(Checker *checker, Site site, Expr *callee, ExprList arguments);
