/* Where the items of a construct lie on the device. */
#pragma once

#include "mapping/pass.h"

/* Counts the blocks that hold the items, and makes blocks for what is absent. It copies nothing. */
void placement_enter(const Pass *pass);
