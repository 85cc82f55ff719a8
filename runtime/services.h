/* What the device library needs from the host: its state, a heap, and a buffer through which a
 * kernel prints and stops. Each is set up for the first kernel whose traits ask for it. */
#pragma once

#include "ompicc/device_state.h"
#include "output.h"
#include "queue.h"

/* One queue's. Its own state and buffer keep the output of concurrent kernels apart. */
typedef struct {
    OmpiccAddress address;
    struct ompicc_state state; /* what the device has there */
    OutputHeader header;
} Services;

/* Returns the word OMPICC_WORD_STATE. */
OmpiccAddress services_prepare(Queue *queue, Services *services, unsigned trait_flags);

/* After launching a kernel that may print or stop, and again after waiting for it. The second does
 * not return if the kernel stopped the program. */
void services_request_output(Queue *queue, Services *services);
void services_deliver_output(Queue *queue, Services *services);
