/* What the code around and in a target region shows about a variable. Each answer errs on the side
 * that gives no warning. */
#pragma once

#include "plan/plan.h"

/* The place where the function reads the variable after the region, before storing in it; or NULL.
 */
const Location *evidence_later_read(const DeviceConstruct *region, const Decl *variable);

/* Whether a local pointer only ever holds memory from the host's heap that nothing maps. */
bool evidence_is_never_mapped(const Plan *plan, const Decl *pointer);

/* The place where the region reads or writes through the pointer, or NULL. */
const Location *evidence_dereference(const DeviceConstruct *region, const Decl *pointer);
