/* Decides how each outer variable reaches a target region. */
#pragma once

#include "openmp/uses.h"
#include "planner/decisions.h"

/* Sets the region's captures and privates, and adds its implicit maps. `linked` are the `link`
 * variables that it reaches, itself or through calls. */
void captures_decide(DeviceConstruct *region, const Uses *uses, DeclList linked);
