#include "base/arena.h"

#include "base/exhaustion.h"

#include <obstack.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

enum { CHUNK_SIZE = 256 * 1024 };

static struct obstack *arena(void)
{
    static struct obstack stack;
    if (!stack.chunk) {
        obstack_alloc_failed_handler = exhaustion_report_memory;
        obstack_begin(&stack, CHUNK_SIZE);
    }
    return &stack;
}

void *arena_alloc(size_t size)
{
    if (size < CHUNK_SIZE)
        return memset(obstack_alloc(arena(), size), 0, size);
    /* An obstack counts in `int`, and calloc leaves pages that are never used untouched. */
    void *block = calloc(1, size);
    if (!block)
        exhaustion_report_memory();
    return block;
}

void *arena_copy(const void *bytes, size_t size)
{
    return size ? memcpy(arena_alloc(size), bytes, size) : arena_alloc(1);
}

char *arena_string(const char *start, size_t length)
{
    return memcpy(arena_alloc(length + 1), start, length);
}

char *arena_vformat(const char *format, va_list arguments)
{
    obstack_vprintf(arena(), format, arguments);
    obstack_1grow(arena(), '\0');
    return obstack_finish(arena());
}

char *arena_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(format, arguments);
    va_end(arguments);
    return text;
}
