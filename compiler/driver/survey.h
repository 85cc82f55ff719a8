/* A quick look at a file's OpenMP directives, without parsing the code around them. */
#pragma once

#include <stdbool.h>

#include "base/diagnostic.h"

/* Whether preprocessed C has a directive that the host compiler cannot be left with. */
bool survey_needs_translation(const char *text);
/* Whether gcc 12 would accept one of its directives with another meaning. */
bool survey_misleads_host(const char *text);

/* Such as `#pragma opm target`, which a compiler passes over. */
void survey_warn_of_near_misses(const char *file, const char *preprocessed_text);

/* These report each `target` construct as an error, and return whether there was none. */
bool survey_check_attributes(const char *file, const char *preprocessed_text); /* [[omp::...]] */
bool survey_refuse_targets(const char *file, const char *preprocessed_text, const char *message);

#define OTHER_LANGUAGE "ompicc offloads C and C++ only; move this 'target' construct to such a file"
