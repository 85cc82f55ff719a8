/* What the code around and in a target region shows about each mistake. Every answer errs on
 * the side that gives no warning. */
#pragma once

#include "planner/decisions.h"

/* lost_store.c */

typedef struct {
    bool is_lost;
    bool is_named_by_construct; /* In a clause, or as the variable of a shared loop. */
    const Location *store;      /* The region's first, or NULL if only a clause stores. */
    const Location *read;       /* NULL if the value is for code outside the function. */
} LostStore;

/* Whether what the region stores in its copy of a scalar is wanted afterwards. */
LostStore lost_store_find(const DeviceConstruct *region, const Decl *variable);

/* unmapped_pointer.c */

/* The pointers, variables or members, through which the region reaches host memory that nothing
 * maps. Each is given at its first such use. */
ExprList unmapped_pointer_find_all(const Decisions *decisions, const DeviceConstruct *region);

/* data_race.c */

/* The targets of the assignments by which many threads update one object from its own value. */
ExprList data_race_find_accumulators(const DeviceConstruct *region);
/* The variable that such a target is, or is in, or is behind. */
const Decl *place_variable(const Expr *place);
