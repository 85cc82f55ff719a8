/* The host's side of reverse offload (ompicc/reverse.h). While a kernel runs, a thread of its own
 * watches the queue's channel, and runs the regions that the kernel asks for. */
#pragma once

#include "device/queue.h"

typedef struct ReverseServer ReverseServer;

/* Makes the server if there is none, and starts it. Returns the address of its channel. */
OmpiccAddress reverse_start(Queue *queue, ReverseServer **server);
/* After the kernel has been waited for. */
void reverse_stop(ReverseServer *server);
