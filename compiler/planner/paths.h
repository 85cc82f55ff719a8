/* What a construct must map on the way to the items that lie behind pointers in memory. */
#pragma once

#include "planner/decisions.h"

/* Adds what the kernel reads to reach the maps from number `first` on. */
void paths_add(DeviceConstruct *region, size_t first);
/* `map(s.n, s.p[0:n])` on a data construct maps `s.p` too, so that it is attached. */
void paths_add_sibling_pointers(DeviceConstruct *data);
