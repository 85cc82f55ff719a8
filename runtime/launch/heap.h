/* The memory behind a device's `malloc`. devlibs/portable/heap.c divides it, and cannot merge the
 * blocks that are freed while other threads allocate. So the host makes the heap new again when it
 * is empty and no kernel is using it. */
#pragma once

#include "ompicc/module.h"

#include <pthread.h>

typedef struct Queue Queue;

typedef struct {
    pthread_mutex_t lock;
    OmpiccAddress address; /* 0 until a kernel needs it */
    unsigned users;        /* the launches in progress */
    uint64_t launches;     /* how many have begun */
} Heap;

/* The start of the heap, which the device library repeats. */
typedef struct {
    uint32_t used_units, unused[3];
    uint32_t live_counts[64]; /* their sum is the number of blocks in use */
} HeapHeader;

/* One launch's part in it. */
typedef struct {
    uint64_t number;
    HeapHeader header;
} HeapUse;

/* Before a launch, after it, and once it has been waited for. The first returns the heap. */
OmpiccAddress heap_begin_use(Queue *queue, HeapUse *use);
void heap_request_header(Queue *queue, HeapUse *use);
void heap_end_use(Queue *queue, const HeapUse *use);
