/* The loop-transforming constructs: tile, unroll, reverse and interchange. */
#pragma once

#include "openmp/directive.h"

/* Sets the directive's `nest` and `generated`, or reports an error. */
void transform_loops(Directive *directive, Stmt *body);
