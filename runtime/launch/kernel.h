/* One kernel on one device: made ready at its first launch, and built variant by variant as
 * launches ask. After that, finding either takes no lock. */
#pragma once

#include "binary/linker.h"
#include "mapping/globals.h"

typedef struct Variant {
    unsigned wanted, bits; /* They differ where the plain variant stands in. */
    OmpiccModuleKernel *handle;
    struct geometry_kernel geometry;
    struct Variant *next;
} Variant;

struct Kernel {
    const struct ompicc_kernel *description;
    const struct ompicc_image *image;
    pthread_mutex_t lock;
    atomic_bool is_ready;
    struct ompicc_code code; /* the image's, or what linking made */
    LinkedKernel linked;
    LIST(SymbolValue) symbols;
    OmpiccAddress symbol_table; /* 0 if there are no symbols, or if some are link variables */
    _Atomic(Variant *) variants;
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
const Variant *kernel_variant(Queue *queue, Kernel *kernel, unsigned bits);
