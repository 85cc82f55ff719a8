/* Formats the values of a device's description. Scripts read them, so the units are plain. */
#include "common/description.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { KILOBYTE = 1024, MEGABYTE = 1024 * 1024 };

void description_add(const Description *out, const char *label, const char *format, ...)
{
    char value[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    out->line(out->context, label, value);
}

void description_add_flag(const Description *out, const char *label, bool value)
{
    out->line(out->context, label, value ? "yes" : "no");
}

void description_add_bytes(const Description *out, const char *label, uint64_t bytes)
{
    if (bytes >= 16 * (uint64_t)MEGABYTE)
        description_add(out, label, "%" PRIu64 " MBytes", bytes / MEGABYTE);
    else
        description_add(out, label, "%" PRIu64 " KBytes", bytes / KILOBYTE);
}

void description_add_limits(const Description *out, const OmpiccDeviceFacts *facts)
{
    description_add(out, "Num of compute units", "%" PRIu32, facts->compute_units);
    description_add(out, "Max workgroup size", "%" PRIu32, facts->largest_group);
    description_add_bytes(out, "Local memory", facts->local_memory);
    description_add_bytes(out, "Global memory", facts->memory);
    description_add_bytes(out, "Largest allocation", facts->largest_allocation);
}
