/* A word that threads can wait on: they spin for a while, and then sleep. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    atomic_uint value;
    atomic_uint sleepers;
} Beacon;

void beacon_set(Beacon *beacon, unsigned value);
/* Changes the value only if it is `from`, and wakes nobody. */
bool beacon_exchange(Beacon *beacon, unsigned from, unsigned to);
/* An `eager` waiter keeps its processor for about a millisecond. That is for threads that have one
 * to themselves. */
void beacon_await(Beacon *beacon, unsigned value, bool eager);
