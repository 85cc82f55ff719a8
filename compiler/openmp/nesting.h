/* The rules on where a construct may stand. */
#pragma once

#include "openmp/directive.h"

/* Checks a leaf in device code against the constructs around it. */
void nesting_check(Stmt *stmt);
/* Reports each jump into or out of a construct that has been analysed. */
void nesting_check_jumps(Stmt *function_body);
