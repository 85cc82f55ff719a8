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
void loops_emit(Generation *generation, const IrBuilder *out);

/* tiles.c */
void tiles_emit(Generation *generation, const IrBuilder *out);
