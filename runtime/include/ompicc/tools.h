/* What libompicc offers the project's own commands. Not installed. Nothing here prints or exits. */
#pragma once

#include "ompicc/image.h"
#include "ompicc/module.h"
#include "ompicc/target.h"

/* Programs call these three from constructors. */

/* Linked in by `ompicc --devs`. It overrides the images' `modules`. */
void ompicc_choose_modules(unsigned modules);
/* Linked in by `--arch`: a binary of a kernel that needs other files. See struct ompicc_binary. */
void ompicc_add_binary(const char *architecture, unsigned long source, const void *bytes,
                       unsigned long size);
/* Does nothing. Its name is for the reader of a linker's list of undefined symbols. */
void ompicc_is_needed_to_link_this_or_else_the_options_from_ompiconf_libs(void);

/* Loads lib/ompicc/NAME.so. When it returns NULL, `*why` is the reason. */
const OmpiccModule *ompicc_load_module(enum ompicc_dialect dialect, const char **why);

typedef enum {
    OMPICC_PREBUILT,
    OMPICC_PREBUILD_NO_DEVICE,
    OMPICC_PREBUILD_UNSUPPORTED, /* no such module, compiler or architecture */
    OMPICC_PREBUILD_REJECTED,    /* `*why` is the vendor's log */
} OmpiccPrebuildResult;

typedef struct {
    enum ompicc_dialect dialect;
    const char *kernel;
    unsigned traits; /* enum ompicc_trait */
    unsigned image_flags;
    const char *architecture;
    const char *(*source_for)(const OmpiccTarget *target, const void *context);
    const void *context;
} OmpiccPrebuildRequest;

/* Builds a source. With an architecture, the result is
 * `*binary`, whose bytes are the caller's to free. Without, it is built into the disk cache for
 * each device that is visible, unless it is there. `*why` is valid until the next call. */
OmpiccPrebuildResult ompicc_prebuild(const OmpiccPrebuildRequest *request,
                                     struct ompicc_binary *binary, const char **why);
