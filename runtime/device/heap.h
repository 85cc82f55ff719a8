/* The memory behind a device's `malloc`, which devlibs/portable/heap.c divides. The host makes the
 * heap new again when it is empty and no kernel is using it, so that the blocks of one region do
 * not scatter those of the next. */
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

/* The end of the device library's `Heap`: its counts, and the header of the first extent. */
typedef struct {
    uint32_t live_units[64]; /* their sum is what is in use */
    uint32_t next, units, room, next_extent;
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
