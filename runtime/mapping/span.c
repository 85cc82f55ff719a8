#include "mapping/span.h"

#include <stdlib.h>
#include <string.h>

enum { SCALAR_ALIGNMENT = 16, MEMBER_ALIGNMENT = 256 };

static int by_begin(const void *a, const void *b)
{
    return compare_numbers(((const Extent *)a)->begin, ((const Extent *)b)->begin);
}

/* Two pointers with one value each get an address of their own, so their sections may lie apart. */
static bool name_one_variable(const Item *a, const Item *b)
{
    return a->text && b->text && a->pointer == b->pointer &&
           strncmp(a->text, b->text, strcspn(a->text, "[") + 1) == 0;
}

static bool belongs_with(const Span *earlier, const Span *span, const Item *item, bool for_kernel)
{
    const Item *other = earlier->last->item;
    if (span->begin < earlier->end)
        return true;
    /* All that lies between a structure's start and one of its members is part of it. */
    if (item->container &&
        ((uintptr_t)item->container < earlier->end || item->container == other->container))
        return true;
    return for_kernel && item->base == other->base && name_one_variable(item, other);
}

void spans_form(Spans *spans, bool for_kernel)
{
    if (spans->extents.count > 1)
        qsort(spans->extents.items, spans->extents.count, sizeof(Extent), by_begin);
    spans->spans.count = 0;
    FOR_EACH (extent, spans->extents) {
        Span span = {extent->begin, extent->end, extent, extent};
        for (; spans->spans.count > 0; spans->spans.count--) {
            const Span *earlier = &spans->spans.items[spans->spans.count - 1];
            if (!belongs_with(earlier, &span, extent->item, for_kernel))
                break;
            span = (Span){earlier->begin, greater(earlier->end, span.end), earlier->first, extent};
        }
        LIST_ADD(spans->spans, span);
    }
}

Gaps span_gaps(const Span *span)
{
    Gaps gaps = {0};
    uintptr_t covered = span->begin;
    for (const Extent *extent = span->first; extent <= span->last; extent++) {
        if (extent->begin > covered)
            LIST_ADD(gaps, (Gap){covered, extent->begin});
        covered = greater(covered, extent->end);
    }
    return gaps;
}

SpanLayout span_layout(const Span *span)
{
    size_t alignment = SCALAR_ALIGNMENT;
    for (const Extent *extent = span->first; extent <= span->last; extent++) {
        uintptr_t container = (uintptr_t)extent->item->container;
        if (container)
            alignment = greater(alignment, lesser(container & -container, MEMBER_ALIGNMENT));
        alignment = greater(alignment, extent->item->alignment);
    }
    /* The start of a variable suits all that is in it, and is best for wide loads. */
    const Item *first = span->first->item;
    bool starts_variable = !first->pointer && (uintptr_t)first->base == span->begin;
    return (SpanLayout){alignment, starts_variable ? 0 : span->begin % alignment};
}
