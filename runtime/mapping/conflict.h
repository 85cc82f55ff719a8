/* The messages for maps that are at odds with what is present. The table is locked. */
#pragma once

#include "device/queue.h"
#include "mapping/span.h"

/* The span shares some of its bytes with the block, but not all. */
_Noreturn void conflict_stop_at_overlap(const Queue *queue, const Span *span, const Block *block);

/* A kernel has one address for a structure, and so reaches only one block of its members. */
void conflict_warn_of_siblings(const Queue *queue, const Block *block);

/* A member between two that were mapped together counts as present, and so is never copied. */
void conflict_warn_of_gap(const Queue *queue, const Extent *extent, const Block *block);

/* The item's base pointer is not on the device, although other members of its structure are. */
void conflict_warn_of_absent_pointer(const Queue *queue, const Construct *construct,
                                     const Item *item);
