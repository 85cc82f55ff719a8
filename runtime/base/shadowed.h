/* The host OpenMP library's own versions of routines whose names the runtime defines too. */
#pragma once

#include "base/support.h"

WEAK void kmp_set_defaults(const char *settings); /* Only LLVM's libomp has it. */

/* All are NULL if the program has no such library. */
typedef struct {
    int (*get_default_device)(void);
    void (*set_default_device)(int number);
    int (*pause_resource_all)(int kind);
} Shadowed;

const Shadowed *shadowed(void);
