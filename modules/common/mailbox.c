/* A driver finishes each copy to ordinary memory before it returns, which makes a region that maps
 * four scalars wait four times. With pinned memory it only queues the copy. So small copies go
 * through a pinned box: bytes for the device are put there at once, and bytes for the host are
 * delivered from there when the queue has been waited for. */
#include "common/mailbox.h"

#include "common/failure.h"

#include <string.h>

enum { CAPACITY = 256 << 10, LARGEST_LETTER = 64 << 10, ALIGNMENT = 64 };

static OmpiccStatus post(Mailbox *mailbox, OmpiccModuleQueue *queue, const Transfer *transfer)
{
    if (transfer->size > CAPACITY - mailbox->used || mailbox->delivery_count == MAILBOX_DELIVERIES)
        TRY(queue_wait(queue));
    Transfer letter = *transfer;
    letter.host = mailbox->pinned.bytes + mailbox->used;
    mailbox->used += (letter.size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (letter.direction == TO_DEVICE)
        memcpy(letter.host, transfer->host, letter.size);
    TRY(pinned_transfer(queue, &letter));
    if (letter.direction == TO_HOST)
        mailbox->deliveries[mailbox->delivery_count++] =
            (Delivery){transfer->host, letter.host, letter.size};
    return OMPICC_OK;
}

OmpiccStatus mailbox_offer(Mailbox *mailbox, OmpiccModuleDevice *device, OmpiccModuleQueue *queue,
                           const Transfer *transfer, bool *taken)
{
    *taken =
        transfer->size <= LARGEST_LETTER &&
        (mailbox->pinned.bytes || pinned_allocate(device, CAPACITY, &mailbox->pinned) == OMPICC_OK);
    /* Any other transfer may touch host memory that a delivery has yet to write. */
    if (mailbox->delivery_count > 0 && !(*taken && transfer->direction == TO_HOST))
        TRY(queue_wait(queue));
    return *taken ? post(mailbox, queue, transfer) : OMPICC_OK;
}

OmpiccStatus mailbox_settle(Mailbox *mailbox, OmpiccStatus status)
{
    if (status == OMPICC_OK) {
        for (size_t i = 0; i < mailbox->delivery_count; i++) {
            const Delivery *delivery = &mailbox->deliveries[i];
            memcpy(delivery->to, delivery->from, delivery->size);
        }
        mailbox->used = 0;
    }
    mailbox->delivery_count = 0;
    return status;
}

/* After a failed wait the device may still be at the box. */
void mailbox_close(Mailbox *mailbox, OmpiccModuleDevice *device, OmpiccModuleQueue *queue)
{
    if (queue_wait(queue) == OMPICC_OK && mailbox->pinned.bytes)
        pinned_release(device, &mailbox->pinned);
}
