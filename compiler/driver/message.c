/* The driver's own messages. Each is one write, so that those of a parallel build do not mix. */
#include "driver/message.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/arena.h"

static void report(const char *severity, const char *format, va_list arguments)
{
    fputs(arena_format("ompicc: %s: %s\n", severity, arena_vformat(format, arguments)), stderr);
}

void message_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("warning", format, arguments);
    va_end(arguments);
}

void message_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("error", format, arguments);
    va_end(arguments);
}

void message_fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("error", format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}
