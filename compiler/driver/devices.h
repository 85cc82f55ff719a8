/* The options that say what to build kernels for. A wrong one stops the driver with a message. */
#pragma once

#include "driver/options.h"

void devices_choose_modules(Options *options, const char *list);
void devices_apply_option(Options *options, const char *option);
void devices_add_architecture(Options *options, const char *name, bool is_required);
/* Once all options are read: fills in the default modules, and checks that the rest fit them. */
void devices_settle(Options *options);
