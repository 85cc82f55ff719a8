#include "mapping/span.h"

#include <stdlib.h>

enum { SCALAR_ALIGNMENT = 16, MEMBER_ALIGNMENT = 256 };
enum { YIELDING = OMPICC_MAP_UNLESS_NAMED | OMPICC_MAP_BESIDE_PRESENT };
enum { CONDITIONS = YIELDING | OMPICC_MAP_BESIDE_NAMED };

static int by_begin(const void *a, const void *b)
{
    return compare_numbers(((const Extent *)a)->begin, ((const Extent *)b)->begin);
}

static void sort(Extents *extents, int order(const void *, const void *))
{
    if (extents->count > 1)
        qsort(extents->items, extents->count, sizeof(Extent), order);
}

/* The bytes that clauses name, as disjoint ranges in order. The caller frees them. */
static Extents named_bytes(const Extents *extents)
{
    Extents named = {0};
    FOR_EACH (extent, *extents)
        if (!(extent->item->flags & OMPICC_MAP_IMPLICIT) && !extent_is_empty(*extent))
            LIST_ADD(named, *extent);
    sort(&named, by_begin);
    size_t kept = 0;
    FOR_EACH (extent, named) {
        if (kept && extent->begin <= named.items[kept - 1].end)
            named.items[kept - 1].end = greater(named.items[kept - 1].end, extent->end);
        else
            named.items[kept++] = *extent;
    }
    named.count = kept;
    return named;
}

static int by_overlap(const void *a, const void *b)
{
    const Extent *one = a, *other = b;
    return (one->begin >= other->end) - (one->end <= other->begin);
}

static bool is_named(const Extents *named, const void *begin, size_t size)
{
    Extent range = {.begin = (uintptr_t)begin, .end = (uintptr_t)begin + size};
    return named->count && bsearch(&range, named->items, named->count, sizeof range, by_overlap);
}

static bool meets_condition(const Extents *named, const Item *item)
{
    if (item->flags & YIELDING)
        return !is_named(named, item->begin, item->size);
    if (item->flags & OMPICC_MAP_BESIDE_NAMED)
        return is_named(named, item->container, item->container_size);
    return true;
}

void extents_list(Extents *extents, const Construct *construct)
{
    unsigned flags = 0;
    extents->count = 0;
    for (size_t i = 0; i < construct->item_count; i++) {
        LIST_ADD(*extents, extent_of(&construct->items[i]));
        flags |= construct->items[i].flags;
    }
    if (!(flags & CONDITIONS))
        return;
    Extents named = named_bytes(extents);
    size_t kept = 0;
    FOR_EACH (extent, *extents)
        if (meets_condition(&named, extent->item))
            extents->items[kept++] = *extent;
    extents->count = kept;
    free(named.items);
}

/* Two pointers with one value each get an address of their own, so their sections may lie apart. */
static int compare_families(const Item *a, const Item *b)
{
    if (a->base != b->base)
        return compare_numbers((uintptr_t)a->base, (uintptr_t)b->base);
    if (a->pointer != b->pointer)
        return compare_numbers((uintptr_t)a->pointer, (uintptr_t)b->pointer);
    return compare_numbers(a->capture, b->capture);
}

static int by_family(const void *a, const void *b)
{
    int order = compare_families(((const Extent *)a)->item, ((const Extent *)b)->item);
    return order ? order : by_begin(a, b);
}

void extents_sort_by_family(Extents *extents)
{
    sort(extents, by_family);
}

bool extents_are_family(const Extent *a, const Extent *b)
{
    return compare_families(a->item, b->item) == 0;
}

void spans_form(Spans *spans, Extents *extents)
{
    sort(extents, by_begin);
    spans->count = 0;
    FOR_EACH (extent, *extents) {
        Span span = {extent->begin, extent->end, extent, extent};
        for (; spans->count > 0; spans->count--) {
            const Span *earlier = &spans->items[spans->count - 1];
            if (extent->tied_to >= earlier->end)
                break;
            span = (Span){earlier->begin, greater(earlier->end, span.end), earlier->first, extent};
        }
        LIST_ADD(*spans, span);
    }
}

SpanLayout span_layout(const Span *span, uintptr_t begin)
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
    bool starts_variable = !first->pointer && (uintptr_t)first->base == begin;
    return (SpanLayout){alignment, starts_variable ? 0 : begin % alignment};
}
