/* One `target` construct on a device, from its maps to its output. */
#pragma once

#include "mapping/mapping.h"

void launch_target(Queue *queue, const Construct *construct);
