/* The rules on the clauses of one directive that its syntax does not show. */
#pragma once

#include "openmp/directive.h"

/* Checks the `written` clauses of the line that `first` begins. */
void restrictions_check(const Directive *first);
/* Checks them against the loops that `leaf` has been found to apply to. */
void restrictions_check_loop_variables(const Directive *leaf);
