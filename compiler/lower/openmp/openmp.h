/* From target regions and the directives in device code to the IR. */
#pragma once

#include "lower/lowering.h"
#include "openmp/variant.h"

/* Makes the region's kernel. `lowering` is fresh. */
IrFunction *lower_region(Lowering *lowering, const DeviceConstruct *region);
void lower_directive(Lowering *lowering, Stmt *stmt);
/* What a call to `callee` may reach here. Empty where variants do not count. */
VariantChoiceList lower_callees(Lowering *lowering, Decl *callee);
