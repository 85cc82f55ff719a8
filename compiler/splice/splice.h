/* The host's C file: the preprocessed text with its device constructs replaced by calls to the
 * runtime, followed by the image that carries the device code. */
#pragma once

#include "backend/backend.h"
#include "plan/plan.h"

#include <stdio.h>

/* An object that defines the device version of `name` also defines the symbol MARKER_PREFIX name.
 * One that needs it refers to that symbol from a section USER_SECTION_PREFIX user, where `user` is
 * a function, a kernel or a variable. So the linker pulls in archive members and names what is
 * missing. */
#define MARKER_PREFIX "ompicc_device_version_of_"
#define USER_SECTION_PREFIX ".data.rel.ro.ompicc_used_by."

/* Each object's IR lies in this section, after its size as 64 bits and aligned like that. */
#define IR_SECTION "ompicc_ir"
/* The runtime defines this and each image refers to it, so a linker that lacks it says what to do.
 */
#define ADVICE_SYMBOL "ompicc_is_needed_to_link_this_or_else_the_options_from_ompiconf_libs"

typedef struct {
    const BackendCode *code;   /* NULL for a module that is not built for. */
    const char *likely_source; /* Set where that cannot be made from the unit alone. */
    LIST(struct ompicc_binary) binaries;
} KernelCode;

typedef struct {
    IrFunction *function;
    KernelCode dialects[OMPICC_DIALECT_COUNT];
} ImageKernel;

typedef struct {
    ProgramUnit *backend;      /* Its flags are the image's; `requires` is added here. */
    unsigned modules;          /* 1 << dialect for each module that is built for. */
    LIST(ImageKernel) kernels; /* One for each of the plan's kernels, in their order. */
} Image;

typedef struct {
    bool omits_lines; /* No line markers: messages and debuggers see the generated file. */
} SpliceOptions;

/* Writes preprocessed C. */
void splice_unit(FILE *out, const Plan *plan, const Image *image, SpliceOptions options);
/* Writes the initializer of an array of `char`. */
void splice_bytes(FILE *out, const void *bytes, size_t size);

/* Starts the name of a static alias that stays with a weak definition, whichever the linker
 * chooses.
 */
#define WEAK_ALIAS_PREFIX "ompicc_weak_"
