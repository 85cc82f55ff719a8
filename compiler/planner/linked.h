/* The runtime maps the `link` variables that a kernel reaches, but knows no mappers. */
#pragma once

#include "planner/decisions.h"

/* Maps the variable if it is in scope at the region, and its type has a default mapper. */
void linked_add(DeviceConstruct *region, Decl *variable);
