/* Finds the functions and variables that need a device version. */
#pragma once

#include "openmp/uses.h"
#include "plan/plan.h"

/* Marks what a region with these uses reaches, and analyses the directives in that. Returns the
 * `link` variables among it. */
DeclList symbols_reach_from_region(const Uses *uses);
/* The same for all that `declare target` names. It comes after the regions. */
void symbols_reach_from_declared(Unit *unit);

void symbols_list(Plan *plan, const Unit *unit);
