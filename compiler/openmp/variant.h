/* Picks the function that a call really reaches, among those of `declare variant`. */
#pragma once

#include "ast/walk.h"
#include "openmp/directive.h"

typedef struct {
    bool on_device;
    const Directive *innermost; /* The construct around the call in its function, or NULL. */
} VariantContext;

/* Returns the best variant of `base` in this context, or `base` itself. Under a `dispatch` with
 * `novariants` or `nocontext` the caller tests the clause, and asks with `innermost->parent` for
 * the call without the context. */
Decl *variant_select(Decl *base, VariantContext context);

/* Walks the name of each function that a call in device code may reach, and what decides on it. */
void variant_walk_call(Walker *walker, Decl *base, const Directive *innermost);

/* Whether `adjust_args(need_device_ptr: ...)` names this parameter, counted from 0. */
bool variant_needs_device_pointer(const Decl *base, const Decl *variant, size_t parameter);

/* The names of the functions that have variants. */
typedef LIST(const char *) NameList;
NameList variant_base_names(void);

/* These are given the file's directives and declarations in source order. */
void variant_directive(const Directive *directive);
void variant_note_declaration(Decl *decl, Span span);
void variant_finish(void);
/* Whether the text lies in a `begin declare variant` that applies nowhere. */
bool variant_is_skipping(void);
/* See `openmp_definition_name`. */
const char *variant_definition_name(const char *name);
