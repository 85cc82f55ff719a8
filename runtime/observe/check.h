/* OMPICC_CHECK. On the cpu module a launch then runs the checked twin of its kernel, which reports
 * each access to memory before making it; see ompicc/image.h. */
#pragma once

#include "device/device.h"

void check_begin_launch(Device *device);
