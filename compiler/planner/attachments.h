/* Lets a region reach sections that a data construct mapped through a struct's pointer. */
#pragma once

#include "openmp/uses.h"
#include "planner/decisions.h"

/* For the `q->p[0:n]` of each `target data` around the region. The paths are still to be added. */
void attachments_add_enclosing(const Decisions *decisions, DeviceConstruct *region,
                               const Uses *uses);
/* For each `s.p` that the region follows, once it is settled that `s` is mapped. */
void attachments_add_followed(DeviceConstruct *region);
