/* The array-shaping operator, which lets a list item treat a pointer as an array. */
#pragma once

#include "openmp/directive.h"

bool shaping_is_next(const Pragma *pragma);
/* Parses `([n][m])p`, or that in parentheses with sections after it, into the item's `base`,
 * `sections` and `element`. Returns false after reporting an error. */
bool shaping_parse(Pragma *pragma, Item *item);
