#include "device/heap.h"

#include "base/settings.h"
#include "device/queue.h"

#include <stdlib.h>

enum { UNIT = 16, MOST_UNITS = INT32_MAX, FIRST_EXTENT = 32 * KILOBYTE };

/* What lies before it is zero in a new heap. */
enum { HEADER_OFFSET = FIRST_EXTENT + UNIT - sizeof(HeapHeader) };

static uint32_t whole_room(void)
{
    return (uint32_t)lesser(settings()->heap_size / UNIT, MOST_UNITS) - FIRST_EXTENT / UNIT;
}

static void make_new(Queue *queue)
{
    struct {
        char lists[HEADER_OFFSET];
        HeapHeader header;
    } *start = allocate_zeroed(sizeof *start);
    start->header.room = whole_room();
    queue_send(queue, queue->device->heap.address, start, sizeof *start);
    free(start);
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
    queue_receive(queue, &use->header, queue->device->heap.address + HEADER_OFFSET,
                  sizeof use->header);
}

static bool is_worth_renewing(const HeapHeader *header)
{
    uint32_t live_units = 0;
    for (size_t i = 0; i < COUNT_OF(header->live_units); i++)
        live_units += header->live_units[i];
    return live_units == 0 && (int32_t)header->room < (int32_t)(whole_room() - whole_room() / 64);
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
