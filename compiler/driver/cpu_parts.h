/* Compiles the cpu module's kernels, beside the host code. */
#pragma once

#include "driver/files.h"
#include "driver/source.h"

typedef struct CpuParts CpuParts;

/* Returns NULL if the translation has left nothing to compile. */
CpuParts *cpu_parts_start(const Source *source, Contents preprocessed);
/* Adds the names of their objects, or of their assembly under -S. Returns false after an error. */
bool cpu_parts_finish(CpuParts *parts, Words *outputs);
