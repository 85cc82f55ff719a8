/* Finishes a kernel that needs other files or software doubles, through ompicc-link. */
#pragma once

#include "launch/unit.h"

typedef struct {
    struct ompicc_traits traits;
    const char *source;
    LIST(Symbol) symbols; /* with a size if they are the device library's */
    OmpiccBinary reply;   /* which the strings and bytes point into */
} LinkedKernel;

/* Stops the program if the kernel cannot be finished. */
LinkedKernel linker_finish(const Queue *queue, const Unit *unit,
                           const struct ompicc_kernel *kernel);
void linker_free(LinkedKernel *linked);
