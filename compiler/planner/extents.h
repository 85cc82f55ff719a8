/* Passes the lengths of variable-length array types into a target region. */
#pragma once

#include "planner/decisions.h"

void extents_capture(DeviceConstruct *region, ExtentList extents);
