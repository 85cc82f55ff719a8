/* The array-shaping operator, which lets a list item treat a pointer as an array. */
#pragma once

#include "base/table.h"
#include "openmp/directive.h"

bool shaping_is_next(const Pragma *pragma);
/* Parses `([n][m])p`, or that in parentheses with sections after it, into the item's `base`,
 * `sections` and `element`. Returns false after reporting an error. */
bool shaping_parse(Pragma *pragma, Item *item);

/* Whether `expr` is the lvalue that a shape became. The other two take only such a one. */
bool shaping_made(const Expr *expr);
ExprList shaping_lengths(const Expr *shaped);
/* As `operand_spell`. */
const char *shaping_spell(const Expr *shaped, const Table *substitutes);
