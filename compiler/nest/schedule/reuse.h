/* What the iterations of a nest have in common, for the steps that tile it. */
#pragma once

#include "nest/describe/variance.h"
#include "nest/schedule/schedule.h"

typedef struct {
    Nest *nest; /* With the loops that are worth tiling innermost. */
    const Description *description;
    const Loop *axes[TILED_AXES]; /* The second is NULL for a single loop. */
    Variance variance;
    AccessList loads;    /* Those in loops that neighbouring iterations go through in step. */
    size_t size;         /* Of the statements there. */
    uint64_t live_bytes; /* Of the variables that each iteration keeps while those loops run. */
} Reuse;

/* Returns false if the iterations of the normal form cannot run in step. */
bool reuse_find(const Scheduling *scheduling, Reuse *reuse);
/* ALONG_X and ALONG_Y, for the axes along which the address may change. */
unsigned reuse_moves(const Reuse *reuse, const Access *access);
/* The launch's count of a loop, which is 1 for a missing axis. */
IrExpr *reuse_count(const Reuse *reuse, int axis);
Schedule tiling_schedule(const Scheduling *scheduling, const Reuse *reuse, const Tiling *tiling);
/* How many groups the nest takes, if each has a tile of that size. */
IrExpr *tiling_groups(const Nest *nest, const Tiling *tiling);

/* stage.c. Sets the tiling's staged loop and stages, if a loop has operands that are shared along
 * each axis. Returns the condition under which they may be fetched ahead. */
IrExpr *stage_both_axes(const Reuse *reuse, Tiling *tiling);

/* product.c. Returns NULL unless the staged loop is one. */
const Product *product_find(const Reuse *reuse, const Tiling *tiling);
