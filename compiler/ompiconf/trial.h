/* Tries devices the way that a user would: the installed ompicc builds a program, which then runs.
 */
#pragma once

#include "driver/process.h"
#include "ompiconf/inventory.h"

/* Shows the variables that choose devices, and readies the environment. */
void trial_prepare(void);
/* Returns the program, which has only this module's devices; or NULL, and has then said why. */
const char *trial_build(const ModuleDevices *module, Words sources);
/* Reports a failure, with what the command said. */
bool trial_succeeds(Command command, const char *step);
