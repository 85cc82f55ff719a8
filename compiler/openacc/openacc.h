/* OpenACC as a second vocabulary. Its directives are rewritten in the preprocessed text as those of
 * OpenMP that mean the same, so every later stage serves both models. */
#pragma once

#include <stdbool.h>

/* Returns the text with no OpenACC left in it, or NULL after an error. It parses the unit, so the
 * process cannot go on to parse the result. Unless `keeps_openmp`, OpenMP's directives are dropped.
 */
const char *openacc_translate(const char *file, const char *text, bool keeps_openmp);
