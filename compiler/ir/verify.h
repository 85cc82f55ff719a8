/* Checks IR that comes from outside the process, or from a pass. */
#pragma once

#include "ir/ir.h"

/* Whether each node has the parts and the kinds of types that it must, and each name is declared.
 */
bool ir_verify(const IrFunction *function);
