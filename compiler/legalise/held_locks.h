/* How many of OpenMP's locks a piece of code takes, less those that it gives back. */
#pragma once

#include "ir/walk.h"

/* A zeroed one is ready. */
typedef struct {
    Table settled;             /* The statements to pass over, for keys. */
    Table functions;           /* From each function that uses locks to what a call changes. */
    const IrGlobal *stop_flag; /* A thread that finds it set may leave with any locks. */
} LockSurvey;

/* Callees must come before their callers. */
void locks_note_function(LockSurvey *survey, const IrFunction *function);
bool locks_are_used(const LockSurvey *survey, IrBlock block);
/* Whether the rest of the function enters the stretch only at its start, and every way out of it is
 * with as many locks as the way in. */
bool locks_are_balanced(const LockSurvey *survey, IrBlock function, IrBlock stretch);
