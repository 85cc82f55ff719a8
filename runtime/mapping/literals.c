#include "mapping/literals.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    TreeNode node; /* keyed by the host's address */
    Counterpart copy;
} Literal;

Counterpart literals_copy(Queue *queue, uintptr_t text)
{
    Tree *literals = &queue->device->literals;
    Literal *literal = tree_floor(literals, text);
    if (literal && text - literal->copy.host < literal->copy.size)
        return literal->copy;
    size_t room = library_constant_bytes((const void *)text);
    if (!room)
        return (Counterpart){0};
    size_t size = lesser(strnlen((const char *)text, room) + 1, room);
    literal = allocate_zeroed(sizeof *literal);
    literal->node.key = text;
    literal->copy = (Counterpart){text, queue_allocate(queue, size, "a string literal"), size};
    queue_send(queue, literal->copy.address, (const void *)text, size);
    queue_wait(queue);
    tree_insert(literals, &literal->node);
    return literal->copy;
}

void literals_forget(Device *device, Library library)
{
    for (Literal *literal = tree_ceiling(&device->literals, library.begin);
         literal && literal->copy.host < library.end;
         literal = tree_ceiling(&device->literals, library.begin)) {
        tree_remove(&device->literals, &literal->node);
        pool_free(&device->pool, literal->copy.address);
        free(literal);
    }
}
