/* OpenACC as a second vocabulary. Its directives are rewritten in the preprocessed text as those of
 * OpenMP that mean the same, so every later stage serves both models. */
#pragma once

#include "base/diagnostic.h"

typedef struct {
    bool keeps_openmp; /* Else its directives are dropped. */
    bool has_targets;  /* Some of those are `target` constructs. */
    bool is_companion; /* Of a C++ file. */
    bool warns, remarks;
} OpenaccOptions;

/* Returns the text with no OpenACC left in it, or NULL after an error. It parses the unit, so the
 * process cannot go on to parse the result. */
const char *openacc_translate(const char *file, const char *text, OpenaccOptions options);

/* For `diagnostic_set_wording`. */
const char *openacc_reword(Location at, const char *message);
