/* What libompicc offers the project's own commands. Not installed. Nothing here prints or exits. */
#pragma once

#include "ompicc/image.h"
#include "ompicc/module.h"

/* From a constructor that `ompicc --devs` links in; it overrides the images' `modules`. Programs
 * call it, so it stays as it is. */
void ompicc_choose_modules(unsigned modules);

/* Loads lib/ompicc/NAME.so. When it returns NULL, `*why` is the reason. */
const OmpiccModule *ompicc_load_module(enum ompicc_dialect dialect, const char **why);

typedef enum {
    OMPICC_PREBUILT,
    OMPICC_PREBUILD_NO_DEVICE,
    OMPICC_PREBUILD_UNSUPPORTED, /* no such module, compiler or architecture */
    OMPICC_PREBUILD_REJECTED,    /* `*why` is the vendor's log */
} OmpiccPrebuildResult;

/* Builds the variant of `kernel` that a launch is most likely to want; its code in `dialect` has a
 * source. With an `architecture`, the result is `*binary`, whose bytes are the caller's to free.
 * Without, it is built into the disk cache for each device that is visible, unless it is there.
 * `*why` is valid until the next call. */
OmpiccPrebuildResult ompicc_prebuild(enum ompicc_dialect dialect,
                                     const struct ompicc_kernel *kernel, unsigned image_flags,
                                     const char *architecture, struct ompicc_binary *binary,
                                     const char **why);
