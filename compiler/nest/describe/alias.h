/* The may-alias query. */
#pragma once

#include "nest/describe/describe.h"

/* The condition under which no access of `some` ever touches a byte that one of `others` does. */
IrExpr *alias_never(const Description *description, AccessList some, AccessList others);
/* The same for one access, and for all that the whole kernel writes, in any function. */
IrExpr *alias_never_written(const Description *description, const Access *access);
/* The condition that all which the access could touch, for any values of the counters, lies in its
 * block, so that it may be made where the program would not make it. */
IrExpr *alias_stays_in_block(const Description *description, const Access *access);

/* A description takes equal loads for equal values. Whoever relies on a value adds this to their
 * condition, */
IrExpr *alias_relies_on(Value value);
/* and in the end passes the whole through here, which adds that nothing stores to those places. */
IrExpr *alias_settle(const Description *description, IrExpr *condition);

AccessList accesses_only(const Access *access);
AccessList accesses_that_store(const Description *description);
