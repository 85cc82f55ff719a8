/* The members that a region uses of a structure that is mapped by its members. */
#pragma once

#include "planner/decisions.h"

/* Once the captures are settled. */
void members_add_used(DeviceConstruct *region);
/* Notes the structures that a data construct maps by their members. */
void members_note(const DeviceConstruct *data);
