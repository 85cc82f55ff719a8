/* Picks the function that a call really reaches, among those of `declare variant`. */
#pragma once

#include "openmp/directive.h"

typedef struct {
    bool on_device;
    const Directive *innermost; /* The construct around the call in its function, or NULL. */
} VariantContext;

/* Returns the best variant of `base` in this context, or `base` itself. Under a `dispatch` with
 * `novariants` or `nocontext` the caller tests the clause, and asks with `innermost->parent` for
 * the call without the context. */
Decl *variant_select(Decl *base, VariantContext context);

/* Whether `adjust_args(need_device_ptr: ...)` names this parameter, counted from 0. */
bool variant_needs_device_pointer(const Decl *base, const Decl *variant, size_t parameter);
