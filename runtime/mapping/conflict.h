/* The messages for maps that are at odds with what is present. The table is locked. */
#pragma once

#include "device/queue.h"
#include "mapping/span.h"

/* The span shares some of its bytes with the block, but not all. */
_Noreturn void conflict_stop_at_overlap(const Queue *queue, const Span *span, const Block *block);

/* A kernel needs two blocks through one address, and they lie apart. */
_Noreturn void conflict_stop_at_parts(const Queue *queue, const Extent *extent, const Block *one,
                                      const Block *other);

/* For a kernel's span that no frame has room for: other members of its structure may be present,
 * which the kernel would then not reach. */
void conflict_stop_if_siblings_apart(const Queue *queue, const Span *span);
