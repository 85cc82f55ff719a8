/* Puts a function's body in place of a call to it. */
#pragma once

#include "ir/build.h"

void inline_call(const IrBuilder *out, const IrStmt *call);
/* Those of the user's functions that are short, for an analysis that does not follow calls. */
void inline_small_calls(IrUnit *unit, IrBlock *block);
