/* Finds the functions and variables that need a device version. */
#pragma once

#include "openmp/uses.h"
#include "planner/decisions.h"

/* Lists what `declare target` names and what device code reaches, and analyses the
 * directives in those functions. `of_regions` has an element for each of the regions. */
void symbols_find(Decisions *decisions, const Unit *unit, const Uses *of_regions);
/* The `link` variables that a region reaches, itself or through calls. */
DeclList symbols_linked(const Decisions *decisions, const Uses *of_region);
