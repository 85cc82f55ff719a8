/* What the iterations of a loop with an `ordered` clause wait for. */
#pragma once

#include "lower/openmp/construct.h"

void lower_ordered(Lowering *lowering, Stmt *stmt);
/* Returns the `skew` of IrConstruct. Unless that is zero, `loops` then has two loops or more. */
unsigned ordered_wavefront(const Line *line, const LoopNest **loops);
