/* Binaries for the kernels that call other files, which only a linked program has all of. */
#pragma once

#include "driver/options.h"

/* If `program` has such kernels, builds them for the named architectures and writes the C file
 * `path`, which hands them to the runtime. Returns false once errors have been reported. */
bool finish_kernels(const Options *options, const char *program, const char *path);
