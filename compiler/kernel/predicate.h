/* Turns the control flow around constructs into data, so that every thread of a team meets every
 * barrier, in the one shape that all OpenCL compilers get right.
 *
 * The result is a list of items:
 *
 *     a declaration
 *     a statement with no construct in it, and no jump out of it
 *     a construct
 *     if (flag) { one of the last two }
 *     do { items } while (flag)            for which predicate_is_loop holds
 *
 * Flags are variables. Once a loop's flag is clear, another round does nothing in that thread. */
#pragma once

#include "ir/build.h"

/* `active` is the flag of the threads that run `block`, or NULL for all. A `return` ends it. */
void predicate_block(const IrBuilder *out, IrBlock block, IrVariable *active);

bool predicate_is_loop(const IrStmt *item);
/* The construct that the item is or guards, or NULL. */
IrStmt *predicate_construct(IrStmt *item);
