#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes of the unit's text, or of the expansion of a directive's macros. `end` is exclusive. A
 * span of several lines holds the line markers between them. */
typedef struct {
    const char *begin, *end;
} Span;

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.begin);
}

static inline bool span_contains(Span outer, Span inner)
{
    return (uintptr_t)outer.begin <= (uintptr_t)inner.begin &&
           (uintptr_t)inner.end <= (uintptr_t)outer.end;
}
