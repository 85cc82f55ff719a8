/* What the files of the CUDA module share. */
#pragma once

#include "common/mailbox.h"
#include "common/operations.h"
#include "cuda/batch.h"

#include <stdatomic.h>

struct OmpiccModuleDevice {
    OmpiccDeviceFacts facts;
    CUdevice id;
    int capability;             /* 80 for sm_80 */
    _Atomic(CUcontext) context; /* NULL until the device is opened */
    Staging staging;
    char name[256], address[32], architecture[24], cache_identity[64];
};

struct OmpiccModuleQueue {
    OmpiccModuleDevice *device;
    CUstream stream;
    Mailbox mailbox;
    Batch batch;
};

/* Opens the device and makes its context the calling thread's, until `device_leave`. */
OmpiccStatus device_enter(OmpiccModuleDevice *device);
/* Returns `status`, unless it fails itself. */
OmpiccStatus device_leave(OmpiccStatus status);

/* Calls a function of the driver in the device's context. */
#define DEVICE_CALL(device, function, ...)                                                         \
    (device_enter(device) == OMPICC_OK                                                             \
         ? device_leave(driver_status(driver.function(__VA_ARGS__), #function))                    \
         : OMPICC_FAILED)
