/* Finishes a kernel that needs other files or software doubles, through ompicc-link. */
#pragma once

#include "launch/unit.h"

typedef struct {
    Symbol symbol; /* with a size if it is the device library's */
    Unit *user;
} LinkedSymbol;

typedef struct {
    struct ompicc_traits traits;
    const char *source;
    LIST(LinkedSymbol) symbols;
    OmpiccBinary reply; /* which the strings and bytes point into */
} LinkedKernel;

/* Stops the program if the kernel cannot be finished. */
LinkedKernel linker_finish(const Queue *queue, Unit *unit, const struct ompicc_kernel *kernel);
void linker_free(LinkedKernel *linked);
