/* What the command line asks for, with the host compiler's options sorted by the steps that need
 * them. */
#pragma once

#include "driver/installation.h"
#include "ompicc/target.h"

/* How far to go. If several are asked for, the first of these wins. */
typedef enum {
    GOAL_HELP,
    GOAL_VERSION,
    GOAL_PASSES,
    GOAL_ANSWER, /* A question for the host compiler, such as -dumpmachine. */
    GOAL_PREPROCESS,
    GOAL_SYNTAX,
    GOAL_ASSEMBLY,
    GOAL_OBJECT,
    GOAL_LINK,
} Goal;

/* A file or a linker option: their order matters. */
typedef struct {
    const char *text;
    const char *language; /* From -x, or NULL. */
    bool is_file;
} Input;

typedef struct {
    const char *name; /* "sm_80" */
    bool is_required; /* Named by our own --arch, and not by another compiler's option. */
} Architecture;

typedef struct {
    Goal goal;
    const char *output;   /* NULL if not given. */
    const char *database; /* From -MJ, or NULL. */
    LIST(Input) inputs;

    /* For the host compiler. */
    Words code;         /* Every step: -O2, -g, -march=native, and whatever is not known here. */
    Words language;     /* Steps on the user's text, but not on printed kernels: -std=c99. */
    Words preprocessor; /* -I, -D */
    Words dependency;   /* -MMD, -MF */
    Words layout;       /* What shapes the output of -E, and is kept from our own reading: -C, -P */
    Words warning;      /* -Wall, -pedantic */
    Words all_warnings; /* The same and our own, which the host compiler must not see. */
    Words auxiliary;    /* What writes a file that is named after the object: --coverage. */
    Words dependency_variables; /* NAME=VALUE, taken out of the environment. */
    Words mode;                 /* The options that set `goal`, as they were given. */

    ModuleSet modules;
    bool modules_chosen; /* By --devs. */
    bool keeps_host_code, keeps_cpu_code;
    bool verbose;
    bool no_openmp, names_openmp; /* --nomp, and -fopenmp. */
    bool openacc;
    bool no_line_markers;
    bool remarks;

    bool no_prebuild, device_debug;
    Words disabled_passes;
    const char *dumped_pass;
    const OmpiccTarget *shown_target; /* For the dumps and kernel files of its dialect, or NULL. */
    unsigned shown_lacks;             /* enum ompicc_lack */
    int jobs;                         /* 0 if not given. */
    LIST(Architecture) architectures;
} Options;

/* Stops the driver with a message if the command line is wrong. */
const Options *options_parse(int argc, char **argv);

extern const char options_help[];
