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

Target module_target(enum ompicc_dialect dialect, const OmpiccModule *module,
                     const OmpiccDeviceFacts *facts);
