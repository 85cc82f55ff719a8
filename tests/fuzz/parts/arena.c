/* Takes the place of the compiler's arena, inside which AddressSanitizer would see no overrun. */
#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *arena_alloc(size_t size)
{
    return calloc(1, size);
}

void *arena_copy(const void *bytes, size_t size)
{
    return size ? memcpy(malloc(size), bytes, size) : arena_alloc(1);
}

char *arena_string(const char *start, size_t length)
{
    return memcpy(arena_alloc(length + 1), start, length);
}

char *arena_vformat(const char *format, va_list arguments)
{
    char *text;
    return vasprintf(&text, format, arguments) < 0 ? NULL : text;
}

char *arena_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(format, arguments);
    va_end(arguments);
    return text;
}
