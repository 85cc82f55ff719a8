/* What the files of the cpu module share. */
#pragma once

#include "common/operations.h"

#include <stdatomic.h>

enum { LARGEST_GROUP = 256 };

struct OmpiccModuleDevice {
    OmpiccDeviceFacts facts;
    char name[128], vendor[128];
    atomic_uint_least64_t allocated_bytes;
};

/* Work is done before the call that asks for it returns, so a queue holds nothing. */
struct OmpiccModuleQueue {
    OmpiccModuleDevice *device;
};

/* Calls `task` with `size` bytes of stack if they can be had. Frames must stay above `limit`. */
typedef void StackTask(void *context, char *limit);
void stack_run(size_t size, StackTask *task, void *context);
