/* Maps the `link` variables that a region reaches, itself or through calls. */
#pragma once

#include "plan/plan.h"

/* The pointers in an array are attached one by one, so only in an array up to this size. */
enum { LINKED_ARRAY_BYTES = 512 };

void linked_add(DeviceConstruct *region, Decl *variable);
