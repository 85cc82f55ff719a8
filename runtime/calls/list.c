/* The growing list of items that generated code fills for mappers, iterators and strides. */
#include "base/support.h"
#include "ompicc/calls.h"

#include <search.h>
#include <stdlib.h>

EXPORT void ompicc_list_add(struct ompicc_list *list, const struct ompicc_item *item)
{
    LIST_ADD(*list, *item);
}

static void add_pieces(struct ompicc_list *list, struct ompicc_item piece,
                       const struct ompicc_dimension *dimensions, unsigned rank)
{
    if (rank == 0) {
        LIST_ADD(*list, piece);
        return;
    }
    for (unsigned long i = 0; i < dimensions->length; i++) {
        add_pieces(list, piece, dimensions + 1, rank - 1);
        piece.begin = (const char *)piece.begin + (long)dimensions->step;
    }
}

EXPORT void ompicc_list_add_strided(struct ompicc_list *list, const struct ompicc_item *first,
                                    const struct ompicc_dimension *dimensions, unsigned rank)
{
    struct ompicc_item piece = *first;
    for (; rank > 0 && dimensions[rank - 1].step == piece.size; rank--)
        piece.size *= dimensions[rank - 1].length;
    add_pieces(list, piece, dimensions, rank);
}

EXPORT void ompicc_list_free(struct ompicc_list *list)
{
    free(list->items);
    *list = (struct ompicc_list){0};
}

static int by_address(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void leave_alone(void *record)
{
    (void)record;
}

EXPORT void ompicc_queue_add(struct ompicc_queue *queue, const struct ompicc_item *whole,
                             const volatile void *record)
{
    struct ompicc_item item = *whole;
    item.begin = (const void *)record;
    if (!record || tfind(item.begin, &queue->seen, by_address))
        return;
    (void)tsearch(item.begin, &queue->seen, by_address);
    LIST_ADD(queue->records, item);
}

EXPORT void *ompicc_queue_take(struct ompicc_queue *queue, struct ompicc_item *whole)
{
    if (queue->taken == queue->records.count) {
        tdestroy(queue->seen, leave_alone);
        ompicc_list_free(&queue->records);
        return NULL;
    }
    *whole = queue->records.items[queue->taken++];
    return (void *)whole->begin;
}
