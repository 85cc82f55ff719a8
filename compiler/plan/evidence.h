/* What the code around and in a target region shows about each of the slips. Every answer errs on
 * the side that gives no warning. */
#pragma once

#include "plan/plan.h"

/* evidence_store.c */

typedef struct {
    bool is_lost;
    bool is_named_by_construct; /* In a clause, or as the variable of a shared loop. */
    const Location *store;      /* The region's first, or NULL if only a clause stores. */
    const Location *read;       /* NULL if the value is for code outside the function. */
} LostStore;

/* Whether what the region stores in its copy of a scalar is wanted afterwards. */
LostStore evidence_lost_store(const DeviceConstruct *region, const Decl *variable);

/* evidence_pointer.c */

/* The pointers, variables or members, through which the region reaches host memory that nothing
 * maps. Each is given at its first such use. */
ExprList evidence_unmapped_pointers(const Plan *plan, const DeviceConstruct *region);

/* evidence_race.c */

/* The targets of the assignments by which many threads update one object from its own value. */
ExprList evidence_shared_accumulators(const DeviceConstruct *region);
/* The variable that such a target is, or is in, or is behind. */
const Decl *evidence_variable_of(const Expr *place);
