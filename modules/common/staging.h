/* Copies between ordinary host memory and a device's own, by way of pinned memory. */
#pragma once

#include "common/operations.h"

#include <pthread.h>

typedef struct {
    char *bytes;
    void *handle; /* the module's */
} Pinned;

/* A module that stages its copies defines these three. */
OmpiccStatus pinned_allocate(OmpiccModuleDevice *device, size_t size, Pinned *pinned);
void pinned_release(OmpiccModuleDevice *device, const Pinned *pinned);
/* Queues a transfer whose host side is pinned. */
OmpiccStatus pinned_transfer(OmpiccModuleQueue *queue, const Transfer *transfer);

enum { STAGING_DEPTH = 3, STAGING_PIPELINES = 2 };

typedef struct {
    pthread_mutex_t lock;
    Pinned pinned;
    size_t slot_size;
    OmpiccModuleQueue *queues[STAGING_DEPTH];
} Pipeline;

/* One for each device. The second pipeline lets two copies, such as one each way, run at once. */
typedef struct {
    OmpiccModuleDevice *device;
    Pipeline pipelines[STAGING_PIPELINES];
} Staging;

void staging_initialise(Staging *staging, OmpiccModuleDevice *device);
/* If the transfer is `*taken`, it is complete, like all that was in `queue`. It is not if it is too
 * small to gain from this, or if the system gives no pinned memory. */
OmpiccStatus staging_offer(Staging *staging, OmpiccModuleQueue *queue, const Transfer *transfer,
                           bool *taken);
