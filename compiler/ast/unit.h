/* A translation unit, and the whole of the tree's vocabulary. */
#pragma once

#include "ast/decl.h"
#include "ast/expr.h"
#include "ast/stmt.h"
#include "ast/type.h"

struct Unit {
    const char *file; /* The main source, as the first line marker names it. */
    Span text;        /* All of the preprocessed text. */
    Scope *scope;     /* File scope. */
    DeclList decls;   /* Variables and functions with linkage, in order of first declaration. */
    DeclList functions_with_directives; /* Those that hold a device directive; they are parsed. */
    struct Names *names;                /* The checker's own. */
    struct Source *source;              /* The parser's own. */
};

/* What `name`, which is interned, means at the end of the unit, or NULL. */
Decl *unit_lookup(const Unit *unit, const char *name);
/* The definition that `alias` attributes lead to, or `decl` itself. */
Decl *unit_resolve_alias(Decl *decl);
