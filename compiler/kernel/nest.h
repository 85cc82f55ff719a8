/* Plain loops inside a shared one, which a flat kernel may absorb into its grid. */
#pragma once

#include "kernel/flat.h"

/* A block that defines some variables, and ends with `for (v = first; v < bound; v++) body`. */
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

/* carried.c. `own` is the part of `whole` that was the body of the innermost loop. */
bool carried_are_only_reductions(const Flat *flat, IrBlock whole, IrBlock own);

/* independence.c. `share` has taken in that many loops as its last, and `own` is what was the body
 * of the innermost. Returns the condition under which their iterations may run in any order and
 * gain by it, given OMPICC_VARIANT_DISTINCT; or NULL. */
IrExpr *independence_condition(const Kernel *kernel, const Flat *flat, const IrStmt *share,
                               size_t absorbed, IrBlock own);
