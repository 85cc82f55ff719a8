/* How many compilers may work on a file's kernels at once. */
#pragma once

#include "driver/options.h"

/* What --devopt -j says, or else what the machine has to spare. */
size_t jobs_allowed(const Options *options);
/* How many jobs so many kernels repay, as each has a compiler to start. */
size_t jobs_repaid(size_t kernel_count);
