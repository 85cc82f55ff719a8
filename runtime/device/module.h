/* The installed parts that the runtime loads or starts: device modules and helper programs. */
#pragma once

#include "ompicc/tools.h"

const char *module_name(enum ompicc_dialect dialect);

/* The folder that holds this library. */
const char *module_library_folder(void);

/* One device as a module offers it: all that building a kernel needs. */
typedef struct {
    const OmpiccModule *module;
    const OmpiccDeviceFacts *facts; /* NULL when building for a named architecture */
    const OmpiccTarget *kind;
} Target;

/* What the device lacks that a kernel with these flags of `enum ompicc_trait` counts on. */
unsigned module_misses(const Target *target, unsigned traits);
Target module_target(const OmpiccModule *module, const OmpiccDeviceFacts *facts);
