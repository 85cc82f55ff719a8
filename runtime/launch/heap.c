#include "launch/heap.h"

#include "base/settings.h"
#include "device/queue.h"

enum { UNIT = 16 };

/* The header and the lists of free blocks, which are zero in a new heap. */
#define LISTS_SIZE (64 * KILOBYTE)

static void make_new(Queue *queue)
{
    queue_zero(queue, queue->device->heap.address, lesser(settings()->heap_size, LISTS_SIZE));
    queue_wait(queue);
}

OmpiccAddress heap_begin_use(Queue *queue, HeapUse *use)
{
    Heap *heap = &queue->device->heap;
    pthread_mutex_lock(&heap->lock);
    if (!heap->address) {
        heap->address = queue_allocate(queue, settings()->heap_size, "OMPICC_HEAP_SIZE");
        make_new(queue);
    }
    /* The header that a launch reads counts only if no other launch overlaps it. */
    heap->launches++;
    use->number = heap->users++ ? 0 : heap->launches;
    pthread_mutex_unlock(&heap->lock);
    return heap->address;
}

void heap_request_header(Queue *queue, HeapUse *use)
{
    queue_receive(queue, &use->header, queue->device->heap.address, sizeof use->header);
}

static bool is_worth_renewing(const HeapHeader *header)
{
    uint32_t live_count = 0;
    for (size_t i = 0; i < COUNT_OF(header->live_counts); i++)
        live_count += header->live_counts[i];
    return live_count == 0 && (size_t)header->used_units * UNIT > settings()->heap_size / 64;
}

void heap_end_use(Queue *queue, const HeapUse *use)
{
    Heap *heap = &queue->device->heap;
    pthread_mutex_lock(&heap->lock);
    heap->users--;
    if (use->number == heap->launches && is_worth_renewing(&use->header))
        make_new(queue);
    pthread_mutex_unlock(&heap->lock);
}
