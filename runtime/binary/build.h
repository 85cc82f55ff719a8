/* From a kernel's source to the vendor's binary of one variant, by way of the disk cache. */
#pragma once

#include "device/module.h"

typedef struct {
    const struct ompicc_kernel *kernel;
    const char *source;
    unsigned variant;
    unsigned image_flags;
    const char *architecture; /* only for a target without a device */
} Build;

/* Both give bytes that are the caller's to free. Compiling also stores them in the cache. */
bool build_from_cache(const Target *target, const Build *build, OmpiccBinary *binary);
OmpiccStatus build_from_source(const Target *target, const Build *build, OmpiccBinary *binary);

/* "distinct narrow", or "plain". The text is the caller's to free. */
char *build_variant_name(unsigned variant);
