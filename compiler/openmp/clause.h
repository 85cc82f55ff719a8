/* Parses the clauses of a directive. */
#pragma once

#include "openmp/directive.h"

/* Parses to the end of `pragma` the clauses of the line that `first` begins. A clause that is
 * wrong, misplaced or repeated is reported and left out. */
ClauseList clause_parse_list(Pragma *pragma, const Directive *first);

/* A clause that was not written. */
Clause clause_implied(ClauseKind kind, Item item);
/* The value of a clause that must have a positive constant, or `if_absent` without one. */
int64_t clause_constant(const Directive *directive, ClauseKind kind, int64_t if_absent);
