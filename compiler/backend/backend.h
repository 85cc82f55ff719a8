/* From a lowered unit to the device code that an image carries. Nothing here changes the unit. */
#pragma once

#include "base/table.h"
#include "program/program.h"

#include <stdio.h>

/* One variant of one schedule of a kernel: see struct ompicc_code. */
typedef struct BackendCode {
    struct ompicc_traits traits;
    struct ompicc_formula formula;
    size_t schedule_count;                  /* Of the kernel. */
    const char *remark, *footnote, *advice; /* On the kernel's first schedule, for -Rpass. */
    /* On a GPU. If it needs other files, the text is for people alone: the image gets no source. */
    const char *source;
    bool needs_other_files;
    ProgramSymbolList symbols; /* In the order of OMPICC_WORD_SYMBOLS. Empty on the cpu module. */
    /* On the cpu module. `entry` is the hidden external name of its ompicc_cpu_entry. */
    const char *entry;
    const struct BackendCode *one_thread, *next;
} BackendCode;

enum { BACKEND_LAST_SCHEDULE = -1 };

typedef struct {
    ProgramUnitList units; /* The kernel's own comes first. */
    IrFunction *kernel;    /* Its name is that of the entry in the source. */
    const OmpiccTarget *target;
    LinkOptions link;
    int schedule;
    unsigned facts;   /* enum ompicc_fact */
    const char *dump; /* The pass after which the code goes to standard output, or NULL. */
} BackendRequest;

/* For the variant that serves any launch, from the kernel's own unit alone. */
BackendRequest backend_request(ProgramUnit *unit, IrFunction *kernel, const OmpiccTarget *target);
/* The same request, for the variant that a large launch with no clauses is likely to want. */
BackendRequest backend_likely(BackendRequest request);
BackendCode backend_gpu_code(BackendRequest request);

typedef struct {
    /* C files that include nothing. Compile each with backend_cpu_options, and link them all. */
    LIST(const char *) parts;
    Table codes; /* From each kernel's IrFunction to the BackendCode of its first schedule. */
} BackendCpuFile;

BackendCpuFile backend_cpu_file(ProgramUnit *unit, size_t part_count, const char *dump);
/* Options for gcc or clang that go after the user's -O, -g and -m; the last is NULL. */
const char *const *backend_cpu_options(const ProgramUnit *unit);

typedef enum { PASS_UNKNOWN, PASS_NEEDED, PASS_OPTIONAL } PassKind;

PassKind backend_pass_kind(const char *name);
/* One a line: its name, and what it does. */
void backend_list_passes(FILE *out);
