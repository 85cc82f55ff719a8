/* One kernel on one device. Its schedules are found at its first launch, and each variant is built
 * when a launch first asks for it. After that, finding either takes no lock. */
#pragma once

#include "binary/linker.h"
#include "launch/geometry.h"
#include "mapping/globals.h"

typedef struct Variant {
    unsigned wanted, facts;     /* They differ where the variant for no facts stands in. */
    OmpiccModuleKernel *handle; /* NULL if the device cannot have it. */
    struct ompicc_traits traits;
    struct geometry_kernel geometry;
    LIST(SymbolValue) symbols;
    OmpiccAddress symbol_table; /* 0 if there are no symbols, or if some are link variables */
    struct Variant *next;
} Variant;

typedef struct {
    const LinkedCode *linked; /* NULL if it is the image's. */
    struct ompicc_code code;  /* In the variant for no facts. */
    _Atomic(Variant *) variants;
} Schedule;

struct Kernel {
    const struct ompicc_kernel *description;
    const struct ompicc_image *image;
    Unit *unit;
    pthread_mutex_t lock;
    atomic_bool is_ready, has_run;
    LIST(Schedule) schedules; /* The best first. The last serves any launch. */
    LinkedKernel linked;
    LinkRequest request;
    _Atomic(struct Reach *) reach;
    /* A kernel that calls through pointers is linked again when other images have come. Launches
     * may still be using this one, so the new one follows it. */
    unsigned generation;
    _Atomic(Kernel *) successor;
};

Kernel *kernels_create(const struct ompicc_image *image);
void kernels_destroy(Kernel *kernels, const struct ompicc_image *image, Device *device);

/* The unit has been loaded on the queue's device. */
Kernel *kernel_prepare(Queue *queue, Unit *unit, unsigned index);

static inline Schedule *kernel_last_schedule(const Kernel *kernel)
{
    return &kernel->schedules.items[kernel->schedules.count - 1];
}

/* variant.c */
/* Returns NULL if the device cannot have the schedule, which is never so for the last. */
const Variant *variant_find(Queue *queue, Kernel *kernel, Schedule *schedule, unsigned facts);
void variants_release(Schedule *schedule, Device *device);
