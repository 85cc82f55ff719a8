/* `ompiconf --doctor`: what was found, what is missing, and whether each device runs a kernel. */
#pragma once

#include "ompiconf/inventory.h"

/* Returns whether there is a device, and all of them work. */
bool doctor_examine(ModuleSet modules);
