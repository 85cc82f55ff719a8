/* What the host compiler's options mean for device code. */
#pragma once

#include "ast/type.h"
#include "driver/options.h"
#include "lower/lower.h"

/* A set of `enum ompicc_image_flag`. */
unsigned meaning_image_flags(const Options *options);
LayoutOptions meaning_layout(const Options *options);
LowerOptions meaning_lowering(const Options *options);
/* The -O option for the cpu module's kernels. */
const char *meaning_kernel_optimisation(const Options *options);
