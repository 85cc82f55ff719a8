/* What the host compiler's options mean for device code. */
#pragma once

#include "ast/type.h"
#include "driver/options.h"
#include "lower/lower.h"

/* A set of `enum ompicc_image_flag`. The text has the compiler's macros, as -dD leaves them. */
unsigned meaning_image_flags(const Options *options, const char *preprocessed);
/* An option that changes what C means in a way that devices do not follow, or NULL. */
const char *meaning_lost_on_devices(const Options *options);
LayoutOptions meaning_layout(const Options *options);
LowerOptions meaning_lowering(const Options *options);
/* The -fPIC and -O options for the cpu module's kernels. */
const char *meaning_kernel_position(const Options *options);
const char *meaning_kernel_optimisation(const Options *options);
