/* From the checked tree to the IR. */
#pragma once

#include "ir/ir.h"
#include "planner/decisions.h"

/* The host compiler's flags that change what C means. */
typedef struct {
    bool signed_overflow_wraps; /* -fwrapv, -fno-strict-overflow */
} LowerOptions;

/* Set it before lowering. */
extern LowerOptions lower_options;

/* The unit's functions start with the kernels, in the order of `decisions->regions`. After them
 * come the `declare target` functions that other files or the host can reach, and all that these
 * call. Functions of the device library are only declared. Errors are counted by
 * `diagnostic_error_count`; if there are any, the result must not be used. */
IrUnit *lower_unit(Unit *unit, const Decisions *decisions);

/* The definition of a function of devlibs/portable, or NULL. `name` is interned. All that it calls
 * is defined too, and its globals are IR_COMMON. The result is shared: copy it before changing it.
 * It needs no user's unit, and parses only the library's files that mention the name. */
IrFunction *library_function(const char *name);
