/* Large copies between ordinary host memory and a GPU's own. */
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

/* What staging needs of a module. */
typedef struct {
    OmpiccStatus (*allocate_pinned)(OmpiccModuleDevice *device, size_t size, void **memory);
    OmpiccStatus (*create_queue)(OmpiccModuleDevice *device, OmpiccModuleQueue **queue);
    /* Starts a transfer whose host side is pinned. */
    OmpiccStatus (*start)(OmpiccModuleQueue *queue, const Transfer *transfer);
    OmpiccStatus (*wait)(OmpiccModuleQueue *queue);
} StagingOperations;

enum { STAGING_MOST_LANES = 16, STAGING_SETS = 2 };

typedef struct {
    pthread_mutex_t lock;
    char *pinned;
    unsigned lane_count;
    OmpiccModuleQueue *queues[STAGING_MOST_LANES];
} LaneSet;

/* One for each device. The second set lets two copies, such as one each way, run at once. */
typedef struct {
    const StagingOperations *operations;
    OmpiccModuleDevice *device;
    LaneSet sets[STAGING_SETS];
} Staging;

void staging_initialise(Staging *staging, const StagingOperations *operations,
                        OmpiccModuleDevice *device);
bool staging_pays(const Transfer *transfer);
/* Waits for `queue`, and then does the whole copy. OMPICC_UNSUPPORTED means that the system gives
 * no pinned memory, and that nothing was copied. */
OmpiccStatus staging_copy(Staging *staging, OmpiccModuleQueue *queue, const Transfer *transfer);
