#include "base/list.h"

#include "base/arena.h"

#include <string.h>

void *list_reserve(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 2;
    void *larger = arena_alloc(*capacity * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}
