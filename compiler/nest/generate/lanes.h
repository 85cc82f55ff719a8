/* What the two ways to share an inner loop among the lanes of a sub-group have in common. */
#pragma once

#include "nest/generate/generate.h"

typedef struct {
    Generation *generation;
    int count;
    IrVariable *lane;         /* Among those that work together. */
    IrVariable *first, *mask; /* Their place in the sub-group. */
    IrVariable *iteration;    /* Of the loop that is being spread. */
} Lanes;

/* Of a total that keeps its order: the statement that added a term now only computes it. The lanes
 * leave their terms side by side in team memory, to be added from there. */
typedef struct {
    IrVariable *term;
    IrExpr *terms;   /* Those of these lanes: `LANE_ROUNDS` for each. */
    IrExpr *nothing; /* The term that changes no total. */
    IrStmt *add;
} Deferred;

typedef LIST(Deferred) DeferredList;

enum { LANE_ROUNDS = 8 };

/* lanes.c */
/* What the number is in the lane `source`. */
IrExpr *lanes_shuffle(const Lanes *lanes, const IrBuilder *out, IrExpr *value, IrExpr *source);
void lanes_meet(const Lanes *lanes, const IrBuilder *out);
void lanes_emit_iteration(const Lanes *lanes, const IrBuilder *out, const IrStmt *loop,
                          IrExpr *iteration);
DeferredList lanes_defer(const Lanes *lanes, const IrBuilder *out, const SpreadLoop *spread);

/* pool.c */
void pool_emit(Lanes *lanes, const IrBuilder *out);
