/* What the files that write a tiled kernel share. */
#pragma once

#include "nest/describe/variance.h"
#include "nest/generate/generate.h"

/* A group's tile along one axis, and a thread's part of it. */
typedef struct {
    const Loop *loop; /* NULL if the nest has no second loop. */
    IrExpr *count;
    IrVariable *start;  /* The tile's first iteration. */
    IrVariable *index;  /* In code for one of the thread's iterations: which that is. */
    IrVariable *offset; /* Its place in the tile. */
    IrVariable *exists; /* Whether the loop has that iteration. */
    /* On a CPU: how far the tile's blocks reach, and where the one in hand starts. */
    IrVariable *extent, *block;
} TileAxis;

typedef struct {
    Generation *generation;
    const Tiling *tiling;
    TileAxis axes[TILED_AXES];
    IrVariable *thread;
    IrExpr *is_active; /* Whether the thread has any iteration. */
    IrExpr *is_needed; /* Whether the group has. */
    Variance variance;
    Table copies; /* From a variable that differs between the iterations to the array of them. */

    /* Of the staged loop: which of the two sets of tiles is in use, and the step within it. */
    IrVariable *buffer, *step;
    IrVariableList staged; /* The tiles in team memory, one for each stage. */
} Tiles;

/* copies.c */
void copies_declare(Tiles *tiles, const IrBuilder *out, IrVariable *variable);
/* Emits the block for all of the thread's iterations, in step. */
void copies_block(Tiles *tiles, const IrBuilder *out, IrBlock block);
/* Emits the block for each of the thread's iterations along the axes, with its own variables. */
void copies_each(const Tiles *tiles, const IrBuilder *out, unsigned varies, IrBlock block);

/* blocks.c */
/* Makes the staged loads read packed operands. */
void blocks_prepare(Tiles *tiles, const IrBuilder *out);
/* Emits the staged loop. */
void blocks_emit(const Tiles *tiles, const IrBuilder *out);

/* staging.c */
const char *staging_name(const Stage *stage, const char *role);
/* For a walk: replaces an expression by what the table has for it. */
void staging_replace(IrExpr **slot, void *places);
/* Declares the loop's variable, with its value in an iteration. */
void staging_define_variable(const Tiles *tiles, const IrBuilder *out, const Loop *loop,
                             IrExpr *iteration);
/* Makes the staged loads read team memory. */
void staging_redirect(Tiles *tiles);
/* Emits a block that holds the staged loop, which all the team's threads go through together. */
void staging_emit(Tiles *tiles, const IrBuilder *out, IrBlock block);

/* matrix.c */
/* Where the thread stands along an axis. */
IrExpr *matrix_thread(const Tiles *tiles, int axis);
/* All the steps of the tiles in team memory. Every thread of the team comes here. */
void matrix_emit_steps(const Tiles *tiles, const IrBuilder *out);
