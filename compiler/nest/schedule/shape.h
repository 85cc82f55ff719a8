/* What a launch must know of a schedule: whether it applies, and how large a grid it wants. */
#pragma once

#include "nest/schedule/schedule.h"

typedef struct {
    IrExpr *results[OMPICC_RESULT_COUNT]; /* Of the captures; NULL for what is not known. */
    const Description *description;
    /* What the kernel may count on the launch to know. See Expansion. */
    Table regular_shares;
    bool knows_lengths;
} Shape;

Shape shape_of(const Scheduling *scheduling, const Schedule *schedule);
/* Whether the launch checks, for OMPICC_FACT_NARROW, that this subscript can be computed in 32
 * bits; and whether that would spare the kernel a wide product. */
bool shape_narrows(const Description *description, const IrExpr *subscript);

/* formula.c */
struct ompicc_formula formula_compile(const Kernel *kernel, const Shape *shape);
