/* What a reduction's identifier means for an item: an operator of C, or a `declare reduction`. */
#pragma once

#include "openmp/directive.h"

void reduction_declare(const Directive *directive);
/* Sets the item's `reduction` and `declared`, or reports an error and returns false. */
bool reduction_resolve(const Pragma *pragma, const Token *identifier, Item *item);
