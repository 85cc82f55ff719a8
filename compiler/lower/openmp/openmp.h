/* From target regions and the directives in device code to the IR. */
#pragma once

#include "lower/lowering.h"

/* Makes the region's kernel. `lowering` is fresh. */
IrFunction *lower_region(Lowering *lowering, const DeviceConstruct *region);
void lower_directive(Lowering *lowering, Stmt *stmt);
/* The function that a call to `callee` reaches here, which may be a variant of it. */
Decl *lower_callee(Lowering *lowering, Decl *callee);
