/* From OpenMP's constructs to the code that a grid of threads runs. */
#pragma once

#include "ir/ir.h"
#include "ompicc/image.h"

typedef struct {
    /* A private copy of all that the kernel reaches, with calls through pointers already made
     * direct on a GPU. On the cpu module, functions of other files are not defined. */
    IrUnit *unit;
    IrFunction *function;
    enum ompicc_dialect dialect;
    struct ompicc_traits traits;
    /* Whether threads pass values to each other through memory that a capture may point at, by a
     * barrier, a lock or a flush, so that no written pointer may be `restrict`. The barriers of a
     * reduction do not count. */
    bool communicates;
    const char *remark; /* The form that it got and why, for -Rpass. */
    /* On the cpu module, a second body for OMPICC_VARIANT_SOLO, or NULL if `function` serves. It is
     * in `unit`, and is a kernel with the same parameters. Print it with that macro as 1. */
    IrFunction *solo;
} Kernel;

/* Removes every IR_CONSTRUCT from the unit, and sets the form, the traits that follow from OpenMP
 * and the variants other than DISTINCT and ALIGNED. It may call unit->library. Afterwards some
 * functions may be unused. */
void kernel_expand(Kernel *kernel);

/* Removes the constructs from a unit of functions that the cpu module's other files call. */
void kernel_expand_exported(IrUnit *unit);

/* Runs once no pass will add a use of a per-thread global. It puts the header words before the
 * kernel's parameters, sets from them the per-thread globals below that the unit has, and adds the
 * USES_STATE, USES_STACK and USES_HEAP traits. All are `unsigned long`:
 *
 *     ompicc_state_address, ompicc_symbols, ompicc_stack_top, ompicc_stack_end (it grows upwards)
 *
 * The heap is in use if the unit has the library's `ompicc_heap`. If a function is not defined, all
 * of them are. */
void kernel_finish(Kernel *kernel);

/* Builds the region's ompicc_shape_function from its kernel, as lowered. Both parameters point at
 * 64-bit words. It calls nothing, and uses no global, counter, record, float or builtin. */
IrFunction *kernel_shape_function(const IrFunction *kernel);
