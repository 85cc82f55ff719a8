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

void conflict_stop_at_parts(const Queue *queue, const Extent *extent, const Block *one,
                            const Block *other)
{
    report_error(queue->site,
                 "for '%s' this region needs both '%s' and '%s', which were mapped apart on device "
                 "%d; map them in one construct the first time",
                 item_text(extent->item), one->text, other->text, queue->device->number);
    note_block(one);
    note_block(other);
    report_stop();
}

/* OpenMP 5.2, 5.8.3 forbids this. */
void conflict_stop_if_siblings_apart(const Queue *queue, const Span *span)
{
    const Item *item = span->first->item;
    if (!item->container)
        return;
    const Tree *blocks = &queue->device->table.blocks;
    const Block *neighbours[] = {tree_floor(blocks, span->begin), tree_ceiling(blocks, span->end)};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        const Frame *frame = neighbours[i] ? neighbours[i]->frame : NULL;
        if (!frame || frame->container != item->container ||
            frame->container_size != item->container_size)
            continue;
        report_error(queue->site,
                     "there is no room for '%s' beside '%s' of the same structure; map the members "
                     "together the first time",
                     item_text(item), neighbours[i]->text);
        note_block(neighbours[i]);
        report_stop();
    }
}
