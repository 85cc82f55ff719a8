/* The `induction` clause and `declare induction`, of OpenMP 6.0. */
#pragma once

#include "openmp/directive.h"

void induction_declare(const Directive *directive);
/* Finds the operation that the clause names, for one of its items; or reports an error. */
bool induction_resolve(const Pragma *pragma, const Clause *clause, Item *item);
/* Reports what keeps a line's inductions from following its loops. `leaf` is the line's last. */
void induction_check_loops(const Directive *leaf, Stmt *body);
