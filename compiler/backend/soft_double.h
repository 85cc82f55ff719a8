/* Doubles on devices that have none. */
#pragma once

#include "ir/ir.h"

/* Turns each operation on doubles into a call of the device library, so that doubles are only
 * stored and passed. The unit's OpenMP constructs have been expanded. Returns whether there was any
 * arithmetic, beyond widening floats for `printf`. */
bool soft_double_replace(IrUnit *unit);
