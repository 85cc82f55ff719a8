/* Has ompicc-link make a kernel's schedules and variants from the IR in the images. */
#pragma once

#include "image/unit.h"

typedef struct {
    Unit *unit;
    const char *kernel;
    const OmpiccTarget *target;
    unsigned lacks; /* enum ompicc_lack */
    bool needs_other_files;
    bool is_optional; /* If the helper cannot be started, the answer is empty. */
} LinkRequest;

typedef struct {
    Symbol symbol; /* with a size if it is the device library's */
    Unit *user;
} LinkedSymbol;

typedef struct {
    struct ompicc_code code; /* Its traits, formula and source. */
    LIST(LinkedSymbol) symbols;
} LinkedCode;

typedef struct {
    LIST(LinkedCode) codes;
    OmpiccBinary reply; /* which the strings and bytes point into */
} LinkedKernel;

/* Both stop the program if the kernel cannot be made. The first gives the variants for no facts. */
LinkedKernel linker_list_schedules(const LinkRequest *request, const Site *site);
LinkedKernel linker_make_variant(const LinkRequest *request, const Site *site, size_t schedule,
                                 unsigned facts);
void linker_free(LinkedKernel *linked);
