/* From a kernel's source to the vendor's binary, by way of the disk cache. */
#pragma once

#include "device/module.h"

typedef struct {
    const char *kernel;
    const char *source;
    unsigned image_flags;
    const char *architecture; /* only for a target without a device */
} Build;

/* Both give bytes that are the caller's to free. Compiling also stores them in the cache. */
bool build_from_cache(const Target *target, const Build *build, OmpiccBinary *binary);
OmpiccStatus build_from_source(const Target *target, const Build *build, OmpiccBinary *binary);

/* What struct ompicc_binary says that it was built from. */
uint64_t build_source_hash(const Build *build);
