/* What the files of the cpu module share. */
#pragma once

#include "common/operations.h"

enum { LARGEST_GROUP = 256 };

struct OmpiccModuleDevice {
    OmpiccDeviceFacts facts;
    char name[128], vendor[128];
};

/* Work is done before the call that asks for it returns, so a queue holds nothing. */
struct OmpiccModuleQueue {
    OmpiccModuleDevice *device;
};
