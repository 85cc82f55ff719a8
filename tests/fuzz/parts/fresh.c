/* The compiler translates one file in a process: it frees nothing, and keeps state in variables.
 * This makes one process as good as new for each input. It also takes the place of the compiler's
 * arena, inside which AddressSanitizer would see no overrun. */
#include "target.h"

#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* fresh.ld gathers the compiler's zeroed variables between these. */
extern volatile char compiler_state[], compiler_state_end[];

static struct {
    void **items;
    size_t count, capacity;
} blocks;

__attribute__((no_sanitize("address"))) void make_fresh(void)
{
    while (blocks.count)
        free(blocks.items[--blocks.count]);
    for (volatile char *byte = compiler_state; byte != compiler_state_end; byte++)
        *byte = 0;
}

static void *kept(void *block)
{
    if (blocks.count == blocks.capacity) {
        blocks.capacity = 2 * blocks.count + 1;
        blocks.items = reallocarray(blocks.items, blocks.capacity, sizeof block);
    }
    return blocks.items[blocks.count++] = block;
}

void *arena_alloc(size_t size)
{
    return kept(calloc(1, size));
}

void *arena_copy(const void *bytes, size_t size)
{
    return size ? memcpy(kept(malloc(size)), bytes, size) : arena_alloc(1);
}

char *arena_string(const char *start, size_t length)
{
    return memcpy(arena_alloc(length + 1), start, length);
}

char *arena_vformat(const char *format, va_list arguments)
{
    char *text;
    return vasprintf(&text, format, arguments) < 0 ? NULL : kept(text);
}

char *arena_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(format, arguments);
    va_end(arguments);
    return text;
}
