/* Turns a combined construct into its leaves. */
#pragma once

#include "openmp/directive.h"

/* Gives each leaf of `stmt`'s directive a STMT_DIRECTIVE of its own. Returns the innermost. */
Stmt *split_statement(Stmt *stmt);
/* Hands the `written` clauses to the leaves of the line that `first` begins. */
void split_clauses(Directive *first);
