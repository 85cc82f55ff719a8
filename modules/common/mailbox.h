/* Small copies that are queued without a round trip to the device. */
#pragma once

#include "common/staging.h"

enum { MAILBOX_DELIVERIES = 64 };

typedef struct {
    char *to;
    const char *from;
    size_t size;
} Delivery;

/* One for each queue. All zero is an empty mailbox. */
typedef struct {
    Pinned pinned;
    size_t used;
    size_t delivery_count;
    Delivery deliveries[MAILBOX_DELIVERIES];
} Mailbox;

/* Every transfer of the queue is offered here first, so that they take effect in order. One that
 * is not `*taken` is the caller's to do. */
OmpiccStatus mailbox_offer(Mailbox *mailbox, OmpiccModuleDevice *device, OmpiccModuleQueue *queue,
                           const Transfer *transfer, bool *taken);
/* Takes the outcome of waiting for the queue, and returns it. */
OmpiccStatus mailbox_settle(Mailbox *mailbox, OmpiccStatus status);
/* Waits for the queue, and gives the box back. */
void mailbox_close(Mailbox *mailbox, OmpiccModuleDevice *device, OmpiccModuleQueue *queue);
