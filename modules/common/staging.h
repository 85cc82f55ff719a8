/* Copies between ordinary host memory and a device's own, by way of pinned memory. */
#pragma once

#include "ompicc/module.h"

#include <pthread.h>

typedef enum { TO_DEVICE, TO_HOST } Direction;

typedef struct {
    Direction direction;
    char *host;
    OmpiccAddress device;
    size_t size;
} Transfer;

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
bool staging_pays(const Transfer *transfer);
/* Waits for `queue`, and then does the whole copy. OMPICC_UNSUPPORTED means that the system gives
 * no pinned memory, and that nothing was copied. */
OmpiccStatus staging_copy(Staging *staging, OmpiccModuleQueue *queue, const Transfer *transfer);
