/* Under `requires unified_shared_memory` a GPU may keep mirrors of large mapped ranges from one
 * region to the next. Host code is blind to them if it goes through no pointer, names only
 * variables that are too small to hold one, and tells no other thread that it has run. It may read
 * a clock and print numbers. */
#pragma once

#include "planner/decisions.h"

/* Both accept NULL. */
bool blind_expr(Expr *expr);
bool blind_stmt(Stmt *stmt);
/* For an expression of a clause, which the host's text may yet load. It accepts NULL too. */
bool blind_operand(Expr *expr);
