#include "mapping/conflict.h"

static void note_block(const Block *block)
{
    SizeText size = report_size(block->end - block->begin);
    if (block->storage == STORAGE_GLOBAL)
        report_note(NULL, "'%s' (%s) is a 'declare target' variable", block->text, size.text);
    else if (block->storage == STORAGE_ASSOCIATED)
        report_note(NULL, "omp_target_associate_ptr made %s present", size.text);
    else
        report_note(block->site, "'%s' (%s) was mapped here", block->text, size.text);
}

void conflict_stop_at_overlap(const Queue *queue, const Span *span, const Block *block)
{
    const char *name = item_text(span->first->item);
    if (span->first != span->last)
        name = allocate_text("%s' together with '%s", name, item_text(span->last->item));
    bool is_before = span->begin < block->begin;
    size_t excess = is_before ? block->begin - span->begin : span->end - block->end;
    report_error(
        queue->site, "'%s' (%s) overlaps '%s', which is present on device %d, but %s %s %s it",
        name, report_size(span->end - span->begin).text, block->text, queue->device->number,
        is_before ? "starts" : "ends", report_size(excess).text, is_before ? "before" : "after");
    note_block(block);
    report_note(queue->site, "present storage cannot grow: map the whole of it the first time, or "
                             "unmap it before this construct");
    report_stop();
}

/* OpenMP 5.2, 5.8.3 forbids this, but the kernel is right if it leaves the other members alone. */
void conflict_warn_of_siblings(const Queue *queue, const Block *block)
{
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    const Tree *blocks = &queue->device->table.blocks;
    const Block *neighbours[] = {tree_floor(blocks, block->begin - 1),
                                 tree_ceiling(blocks, block->end)};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        const Block *other = neighbours[i];
        if (!other || other->container != block->container || atomic_flag_test_and_set(&has_warned))
            continue;
        report_warning(queue->site,
                       "'%s' is mapped apart from '%s' of the same structure, which this region "
                       "then cannot reach; map the members together the first time",
                       block->text, other->text);
        note_block(other);
    }
}

void conflict_warn_of_gap(const Queue *queue, const Extent *extent, const Block *block)
{
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    unsigned flags = extent->item->flags;
    if (!(flags & (OMPICC_MAP_TO | OMPICC_MAP_FROM)) ||
        flags & (OMPICC_MAP_ALWAYS | OMPICC_MAP_IMPLICIT))
        return;
    FOR_EACH (gap, block->gaps) {
        if (extent->begin < gap->begin || extent->end > gap->end ||
            atomic_flag_test_and_set(&has_warned))
            continue;
        report_warning(queue->site,
                       "'%s' lies between members that are present, so this map does not copy it; "
                       "map the members together the first time",
                       item_text(extent->item));
        note_block(block);
    }
}

void conflict_warn_of_absent_pointer(const Queue *queue, const Construct *construct,
                                     const Item *item)
{
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    for (size_t i = 0; i < construct->item_count; i++) {
        const Item *whole = &construct->items[i];
        if ((uintptr_t)item->pointer - (uintptr_t)whole->begin < whole->size &&
            !atomic_flag_test_and_set(&has_warned))
            report_warning(
                queue->site,
                "this region cannot reach '%s', because only other members of '%s' are present; "
                "map the members together the first time",
                item_text(item), item_text(whole));
    }
}
