/* What a module lacks on this machine, and how to get it. */
#pragma once

#include "ompiconf/icd.h"
#include "ompiconf/inventory.h"

void advice_on_cuda(const ModuleDevices *module);
/* Returns false if one of the drivers stops programs. */
bool advice_on_opencl(const ModuleDevices *module, IcdList drivers);
