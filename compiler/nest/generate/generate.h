/* From a schedule to the code that the grid runs. */
#pragma once

#include "nest/schedule/shape.h"

typedef struct {
    Expansion expansion;
    const Schedule *schedule;
    const Shape *shape;
    Nest *nest;
    IrType *counter; /* Of iterations: 32 bits wide under OMPICC_FACT_NARROW. */
    IrBlock last;    /* What every thread of the grid runs after the loops. */
} Generation;

/* The steps, in their order. The two in the middle are for the flat form, and may be left out. */
Generation generate_begin(Kernel *kernel, const Schedule *schedule, const Shape *shape);
void generate_narrow_subscripts(Generation *generation);
void generate_histograms(Generation *generation);
/* Afterwards the unit has no construct, and some of its functions may be unused. */
void generate_kernel(Generation *generation);

/* loops.c */
/* The number of iterations of one of the nest's loops, as a counter. */
IrExpr *loops_count(const Generation *generation, size_t index);
IrExpr *loops_variable_at(const Generation *generation, Dimension dimension, IrExpr *iteration);
/* That of all the loops together, as a `long`. */
IrExpr *loops_total(const Generation *generation);
/* Emits a loop that is to be unrolled, and moves `out` into it. For one round, there is no loop. */
IrExpr *loops_open_unrolled(IrBuilder *out, const char *name, unsigned count);
/* Leaves the nest's body with no construct, and under the tests of its domain; and returns it. */
IrBlock loops_body(Generation *generation);
/* Emits a copy of `body` for each of a thread's iterations in the run of that number. `position`
 * may be NULL, and is declared as the iteration's place in the run. */
void loops_emit_run(const Generation *generation, const IrBuilder *out, IrExpr *run, IrBlock body,
                    IrVariable *position);
void loops_emit(Generation *generation, const IrBuilder *out);

/* folds.c */
void fold_emit(const IrBuilder *out, FoldOperator op, IrExpr *into, IrExpr *from);
IrExpr *fold_identity(FoldOperator op, IrType *type);
/* What another thread's part of the total starts as. */
IrExpr *fold_start(FoldOperator op, IrVariable *total);

/* In place of loops_emit, each in the file of its name. */
void tiles_emit(Generation *generation, const IrBuilder *out);
void lanes_emit(Generation *generation, const IrBuilder *out);
void scan_emit(Generation *generation, const IrBuilder *out);
void atomics_reserve(Generation *generation, const IrBuilder *out);
/* These rewrite the nest before it is emitted. */
void atomics_privatise(Generation *generation);
void teams_rewrite(Generation *generation);
