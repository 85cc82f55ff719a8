/* Points the device's copies of pointers at the device's copies of their targets. */
#pragma once

#include "mapping/pass.h"

/* Once the construct's items have their blocks. */
void attach_pointers(const Pass *pass);
