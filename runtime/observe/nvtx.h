/* Named ranges of a thread's time, for NVIDIA's profilers. */
#pragma once

#include <stdbool.h>

/* Loads the library that NVTX_INJECTION64_PATH names, if any. Call it once. */
void nvtx_start(void);
bool nvtx_is_active(void);

/* Only while it is active. */
void nvtx_push(const char *name);
void nvtx_pop(void);
