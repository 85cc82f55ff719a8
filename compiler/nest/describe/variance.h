/* How the variables of a loop's body differ between the iterations of a tile, which one thread runs
 * in step with each other. */
#pragma once

#include "ir/usage.h"

typedef enum {
    ALONG_X = 1 << 0,
    ALONG_Y = 1 << 1,
    ALONG_BOTH = ALONG_X | ALONG_Y,
    /* It may hold anything in an iteration that lies beyond the loops' ends. */
    UNSURE = 1 << 2,
    /* Of a statement: it must not be run for such an iteration. */
    GUARDED = 1 << 3,
} Varies;

/* The caller gives the variables from outside their Varies, and then calls variance_spread. */
typedef struct {
    Table variables;
    Table harmless; /* Places that can be read in any iteration. */
    bool is_ragged; /* Whether an iteration exists is not a matter of each axis alone. */
    bool has_changed;
} Variance;

void variance_add(Variance *variance, const IrVariable *variable, unsigned varies);
void variance_spread(Variance *variance, IrBlock body);

unsigned variance_of_variable(const Variance *variance, const IrVariable *variable);
/* Whether it is a loop, or a choice around one, that all the iterations go through together. */
bool variance_is_uniform(const Variance *variance, IrStmt *stmt);
/* For any other statement. */
unsigned variance_of_stmt(const Variance *variance, IrStmt *stmt);
