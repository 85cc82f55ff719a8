/* Finds the variables that a parallel loop uses as scratch space without saying so. */
#pragma once

#include "openmp/directive.h"

/* Whether each iteration of the loop construct `stmt` assigns the scalar before it reads it, and
 * nothing else in `scope` mentions it. */
bool scratch_is_iteration_local(Stmt *stmt, Stmt *scope, const Decl *variable);
