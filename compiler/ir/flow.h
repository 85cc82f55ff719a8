/* How control and values flow through structured code. */
#pragma once

#include "ir/walk.h"

typedef enum {
    EXIT_BREAK = 1 << 0,
    EXIT_CONTINUE = 1 << 1,
    EXIT_JUMP = 1 << 2, /* A `return`, a stop, or a `goto` to a label elsewhere. */
} Exit;

/* The ways out of the block, other than by its end. */
unsigned flow_exits(IrBlock block);
/* Whether a `switch` outside the block can land in it; and whether that or a `goto` can. */
bool flow_has_case(IrBlock block);
bool flow_has_entrance(IrBlock block);
/* Whether the statements of the block run one after another, from the first to the last. */
bool flow_is_straight(IrBlock block);

/* What a block does first with a variable, on the worst path through it. */
typedef enum { FIRST_NOTHING, FIRST_READS, FIRST_ASSIGNS } FirstUse;

FirstUse flow_first_use(IrBlock block, const IrVariable *variable);

/* Emits the body of a loop where there is no loop, so that `continue` ends it. */
void flow_emit_iteration(const IrBuilder *out, IrBlock body);

typedef struct {
    IrExpr *is_taken; /* Whether one of them has been. */
    IrBlock jumps;    /* They go on as it would have. */
} DeferredJumps;

/* Makes every way out of the block lead to its end. The variables for that are declared in `out`.
 */
DeferredJumps flow_defer_jumps(const IrBuilder *out, IrBlock *block);
