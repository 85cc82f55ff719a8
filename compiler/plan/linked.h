/* Maps the `link` variables that a region reaches, itself or through calls. */
#pragma once

#include "plan/plan.h"

void linked_add(DeviceConstruct *region, Decl *variable);
