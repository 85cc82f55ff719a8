/* Finds `target` constructs in Fortran, which the host compiler would silently run on the host. */
#pragma once

#include <stdbool.h>

#include "driver/words.h"

/* Reports each as an error, and returns whether there was none. It follows `include` lines, through
 * the folders that the options name. */
bool fortran_check(const char *file, const char *text, Words preprocessor_options);
