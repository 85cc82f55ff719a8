/* Which items of a construct share a block: those that overlap, and members of one structure. */
#pragma once

#include "base/support.h"
#include "mapping/present.h"
#include "ompicc/calls.h"

#include <stdbool.h>

typedef struct ompicc_item Item;
typedef struct ompicc_capture Capture;
typedef struct ompicc_construct Construct;

static inline const char *item_text(const Item *item)
{
    return item->text ? item->text : "(unnamed)";
}

/* The host bytes that an item stands for. */
typedef struct {
    uintptr_t begin, end;
    const Item *item;
} Extent;

/* The host bytes of one block, and the extents in it. */
typedef struct {
    uintptr_t begin, end;
    const Extent *first, *last;
} Span;

typedef struct {
    LIST(Extent) extents;
    LIST(Span) spans;
} Spans;

/* Sorts the extents, none of which is empty, and fills `spans`. A kernel gets one address for each
 * variable, so `for_kernel` also joins the sections of one array. */
void spans_form(Spans *spans, bool for_kernel);

/* What lies in the span and in none of its extents. The caller frees it. */
Gaps span_gaps(const Span *span);

/* How a span's copy must lie for its members to be aligned as they are on the host. */
typedef struct {
    size_t alignment;
    size_t lead; /* from an aligned address to the span's first byte */
} SpanLayout;
SpanLayout span_layout(const Span *span);
