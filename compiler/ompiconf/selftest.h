/* Runs the checks of selftest/ on each device, and prints a report to send with a bug. */
#pragma once

#include "ompiconf/inventory.h"

/* Returns whether there is a device, and all checks passed on all. */
bool selftest_run(ModuleSet modules);
