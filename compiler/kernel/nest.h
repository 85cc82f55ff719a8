/* Plain loops inside a shared one, which a flat kernel may absorb into its grid. */
#pragma once

#include "kernel/flat.h"

/* A block that is some definitions of variables, and then `for (v = first; v < bound; v++) body`. */
typedef struct {
    IrBlock prelude;
    Dimension dimension;
    IrBlock body;
} InnerLoop;

typedef struct {
    InnerLoop loops[OMPICC_MOST_ABSORBED]; /* Outermost first. */
    size_t depth;
} InnerNest;

/* nest.c: the loops whose bounds are the same in every iteration of the share. */
InnerNest nest_find(const IrStmt *share);

/* independence.c. `share` has taken in that many loops as its last, and `own` is what was the body
 * of the innermost. Returns the condition under which their iterations may run in any order and
 * gain by it, given OMPICC_VARIANT_DISTINCT; or NULL. */
IrExpr *independence_condition(const Kernel *kernel, const Flat *flat, const IrStmt *share,
                               size_t absorbed, IrBlock own);
