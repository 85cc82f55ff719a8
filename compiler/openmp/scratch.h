/* Finds the variables that a parallel loop uses as scratch space without saying so. */
#pragma once

#include "openmp/directive.h"

/* Whether no value of the scalar enters or leaves `part`, which lies in `scope`: it is assigned
 * before it is read both in `part` and after it. */
bool scratch_is_confined(const Decl *variable, const Stmt *part, Stmt *scope);
