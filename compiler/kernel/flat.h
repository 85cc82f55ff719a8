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
    IrBlock last;  /* What every thread of the grid runs after the loop. */
} Flat;

/* Emits the loop over this thread's iterations along an axis, and moves `out` into it. */
IrStmt *flat_open_loop(IrBuilder *out, Dimension dimension, int axis);
/* The same for all the loops of the nest but the innermost `kept`, which is 1 or 2. */
void flat_open_outer_loops(IrBuilder *out, const IrStmt *share, size_t kept);
void flat_emit_nest(const IrBuilder *out, const IrStmt *share);

/* nest.c: replaces the share by one that has absorbed the plain loops inside it, if it can. Returns
 * the condition under which that does the same as the old one, or NULL. */
IrExpr *nest_absorb(Expansion *expansion, Flat *flat);

/* index.c: computes the loop's subscripts in 32 bits under OMPICC_VARIANT_NARROW. */
void index_narrow(Kernel *kernel, IrStmt *share);

/* tile.c: emits the nest again, with several iterations a thread, if that promises to be faster.
 * Sets the kernel's traits, and returns the condition under which the plain nest is to run. */
IrExpr *tile_emit_nest(Expansion *expansion, const IrBuilder *out, const Flat *flat);

/* jam.c: runs several iterations in step, so that they share their inner loops and loads. */
typedef struct {
    Table variables;  /* From the variables that differ between iterations to this one's. */
    IrExpr *is_valid; /* If not, it repeats a valid one, and must have no effect. */
} Lane;
typedef LIST(Lane) LaneList;

typedef struct Jam Jam;

/* Returns NULL if that would gain nothing. Else sets how many iterations to take along the axes.
 * It may change the loop's body either way. */
Jam *jam_plan(Expansion *expansion, const Flat *flat, unsigned tile[2]);
/* Each lane comes with its own loop variables. */
void jam_emit(Jam *jam, const IrBuilder *out, LaneList lanes);

/* promote.c: keeps in a variable what an inner loop of `body` accumulates in memory. It is right
 * only under OMPICC_VARIANT_DISTINCT. */
void promote_accumulators(const Expansion *expansion, const Flat *flat, IrBlock *body);

/* histogram.c: takes over the reductions of integer arrays that the loop only counts into. */
void histogram_privatise(Expansion *expansion, Flat *flat);
