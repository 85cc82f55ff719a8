/* One input that must be compiled, and the names of what is made from it. */
#pragma once

#include "driver/options.h"

typedef enum {
    SOURCE_C,
    SOURCE_PREPROCESSED_C,
    SOURCE_CXX,
    SOURCE_PREPROCESSED_CXX, /* These two may hold directives, but are not translated. */
    SOURCE_OBJECTIVE_C,
    SOURCE_FORTRAN,
    SOURCE_FORTRAN_WITH_MACROS,
    SOURCE_HEADER, /* To be precompiled, and never linked. */
    SOURCE_OTHER,
    SOURCE_NONE, /* A file for the linker. */
} SourceKind;

typedef struct {
    const Options *options;
    SourceKind kind;
    const char *path;
    const char *language;       /* From -x, or NULL. */
    const char *standard_input; /* A copy, if `path` can be read only once. Else NULL. */
    const char *scratch;        /* A folder of its own. */
    const char *output;         /* The object, or the assembly. */
    const char *stem;           /* Of the files that are kept beside the output, with the folder. */
    const char *auxiliary_stem; /* Of what the host compiler writes for --coverage and the like. */
} Source;

typedef LIST(Source *) SourceList;

SourceKind source_kind(const Input *input);
/* `earlier` lists the command's other sources, whose stems this one must not take. */
Source *source_prepare(const Options *options, const Input *input, SourceList earlier);
const char *source_scratch_file(const Source *source, const char *name);
/* Names a temporary output of the host compiler, when it compiles the user's code. */
const char *source_intermediate(const Source *source, const char *suffix);
