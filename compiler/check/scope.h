/* Names and their scopes. Each binding remembers where in the text it was made, so a function's
 * body or a directive can be parsed late and still see only what was declared before it. */
#pragma once

#include "base/table.h"
#include "check/checker.h"

typedef enum { SPACE_ORDINARY, SPACE_TAG, SPACE_LABEL, SPACE_COUNT } NameSpace;

struct Scope {
    Scope *parent;
    int depth; /* 0 at file scope, -1 for the predefined names outside it. */
    Table bindings[SPACE_COUNT];
    LIST(const char *) ordinary_names;
};

/* What the host compiler's predefined macros tell of its language. */
typedef struct {
    bool is_c89, is_c23;
    bool is_strict;      /* `asm` and `typeof` are ordinary names. */
    bool has_gnu_inline; /* `inline` has its meaning of GNU C89. */
} Dialect;

typedef struct Names {
    Table linked; /* Name to Decl, for all that has linkage, whatever scope declared it. */
    Dialect dialect;
    LIST(const char *) other_words; /* Keywords and macros, which a misspelt name may stand for. */
    size_t comparisons;             /* Made so far, in searches for what was meant. */
} Names;

/* Gives `unit` its file scope, inside one that holds the predefined names. */
void scope_begin_unit(Unit *unit);
void scope_predefine(Unit *unit, Decl *decl);
Scope *scope_new(Scope *parent);
void scope_open(Checker *checker);
void scope_close(Checker *checker);

/* `entity` is a Decl, a Type or a Label, as `space` says. */
void scope_bind(const Checker *checker, Scope *scope, NameSpace space, const char *name,
                void *entity);
void *scope_find(const Checker *checker, NameSpace space, const char *name);
void *scope_find_innermost(const Checker *checker, NameSpace space, const char *name);
void *scope_find_in(const Checker *checker, const Scope *scope, NameSpace space, const char *name);
