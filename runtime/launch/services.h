/* What the device library needs from the host: its state, a heap, a buffer through which a
 * kernel prints and stops, and a channel for reverse offload. Each is set up for the first kernel
 * whose traits ask for it. */
#pragma once

#include "device/queue.h"
#include "launch/output.h"
#include "launch/reverse.h"
#include "ompicc/device_state.h"

/* One queue's. Its own state and buffer keep the output of concurrent kernels apart. */
typedef struct {
    OmpiccAddress address;
    struct ompicc_state state; /* what the device has there */
    unsigned trait_flags;      /* of the kernel at work */
    OutputHeader header;
    HeapUse heap_use;
    ReverseServer *server;
    bool is_serving; /* The kernel at work may call the host. */
} Services;

/* Returns the word OMPICC_WORD_STATE. */
OmpiccAddress services_prepare(Queue *queue, Services *services, unsigned trait_flags);

/* After the launch, and again after waiting for it. The second prints what the kernel did, and does
 * not return if the kernel stopped the program. */
void services_request_results(Queue *queue, Services *services);
void services_finish(Queue *queue, Services *services);
