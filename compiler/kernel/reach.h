/* What a piece of code does, as far as the choice of a kernel's form depends on it. */
#pragma once

#include "ir/usage.h"

/* What code does itself or in the functions that it calls. */
typedef enum {
    REACH_PARALLEL = 1 << 0, /* A `parallel` construct. */
    REACH_BINDING = 1 << 1,  /* A construct that binds to a `parallel` around the code. */
    REACH_GEOMETRY = 1 << 2, /* It can learn team or thread numbers, or count threads. */
    REACH_FENCE = 1 << 3,    /* A lock, a flush or an ordered atomic. */
    REACH_STATE = 1 << 4,    /* It prints, allocates or stops. */
    REACH_LOOP = 1 << 5,
    REACH_ORDERED = 1 << 6, /* An `ordered` block. */
} Reach;

/* Remembers the answers for functions. A zeroed one is ready. */
typedef struct {
    Table functions;
} ReachCache;

unsigned reach_of_block(ReachCache *cache, IrBlock block);
unsigned reach_of_function(ReachCache *cache, IrFunction *function);

/* The device library's per-thread globals that tell a thread where it stands. Only the outermost
 * `parallel` region has more than one thread. */
#define LEVEL_GLOBAL "ompicc_level"
#define THREAD_GLOBAL "ompicc_outer_thread"
#define SIZE_GLOBAL "ompicc_outer_size"
#define WANTED_GLOBAL "ompicc_wanted_threads"
#define SCHEDULE_GLOBAL "ompicc_schedule"
#define CHUNK_GLOBAL "ompicc_schedule_chunk"

/* NULL if no code of the unit uses it. */
IrGlobal *used_global(const IrUnit *unit, const char *name);
