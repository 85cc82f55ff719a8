/* The data-sharing attributes that no clause spells out. */
#pragma once

#include "openmp/directive.h"

/* Adds the implied clauses of a leaf in device code, and enforces its `default(none)`. The
 * constructs around it have had their turn. `scope` is its target region, or else its function's
 * body. */
void sharing_complete(Stmt *stmt, Stmt *scope);

/* Whether the host has its own copy of the variable at a `target`, by a clause of a construct
 * around it. */
bool sharing_is_private_on_host(const Directive *target, const Decl *variable);

/* What `defaultmap`, or its absence, says of a variable that no clause of `target` names: a map
 * type, PRESENT, FIRSTPRIVATE, PRIVATE or NONE; or DEFAULT for the usual rule. */
Keyword sharing_on_target(const Directive *target, const Decl *variable);
