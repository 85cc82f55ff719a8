/* The parts of a kernel in the flat form, for the files that tune it. */
#pragma once

#include "kernel/expansion.h"

typedef struct {
    IrBlock before;
    size_t shared_count; /* How many of those stand outside the innermost `teams` or `parallel`. */
    IrStmt *parallel;    /* Or NULL. */
    bool has_teams;
    IrStmt *share;
    IrBlock after; /* Reductions, and releases of the stack. */
} Flat;

/* Emits the loop over this thread's iterations along an axis, and moves `out` into it. */
IrStmt *flat_open_loop(IrBuilder *out, Dimension dimension, int axis);
/* The same for all the loops of the nest but the innermost `kept`, which is 1 or 2. */
void flat_open_outer_loops(IrBuilder *out, const IrStmt *share, size_t kept);
void flat_emit_nest(const IrBuilder *out, const IrStmt *share);
