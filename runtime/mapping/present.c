#include "mapping/present.h"

#include "base/support.h"

#include <stdlib.h>

enum { LARGEST_SCALAR = 16 };

void present_start(PresentTable *table)
{
    *table =
        (PresentTable){.lock = PTHREAD_MUTEX_INITIALIZER, .released = PTHREAD_COND_INITIALIZER};
}

Block *present_add(PresentTable *table, const Block *contents)
{
    Block *block = table->spare_blocks;
    if (block)
        table->spare_blocks = block->next_spare;
    else
        block = allocate_zeroed(sizeof *block);
    *block = *contents;
    block->node.key = block->begin;
    tree_insert(&table->blocks, &block->node);
    return block;
}

void present_remove(PresentTable *table, Block *block)
{
    while (block->has_attachments) {
        Attachment *attachment = tree_ceiling(&table->attachments, block->begin);
        if (!attachment || attachment->node.key >= block->end)
            break;
        tree_remove(&table->attachments, &attachment->node);
        free(attachment);
    }
    free(block->gaps.items);
    tree_remove(&table->blocks, &block->node);
    block->next_spare = table->spare_blocks;
    table->spare_blocks = block;
}

Block *present_overlapping(const PresentTable *table, uintptr_t begin, uintptr_t end)
{
    Block *block = tree_floor(&table->blocks, begin);
    if (block && begin < block->end)
        return block;
    block = tree_ceiling(&table->blocks, begin);
    return block && block->begin < end ? block : NULL;
}

Block *present_matching(const PresentTable *table, uintptr_t pointer)
{
    Block *below = tree_floor(&table->blocks, pointer);
    if (below && pointer < below->end)
        return below;
    Block *above = tree_ceiling(&table->blocks, pointer);
    if (above && above->base <= pointer)
        return above;
    if (!below || pointer <= below->base)
        return below;
    /* A loop's end pointer lies just past its array. Past a scalar lies the next variable. */
    return pointer == below->end && below->end - below->begin > LARGEST_SCALAR ? below : NULL;
}

bool present_attach(PresentTable *table, Block *holder, uintptr_t slot, OmpiccAddress value)
{
    Attachment *attachment = tree_floor(&table->attachments, slot);
    if (!attachment || attachment->node.key != slot) {
        attachment = allocate_zeroed(sizeof *attachment);
        attachment->node.key = slot;
        tree_insert(&table->attachments, &attachment->node);
        holder->has_attachments = true;
    } else if (attachment->value == value) {
        return false;
    }
    attachment->value = value;
    return true;
}

const Attachment *present_attachment_after(const PresentTable *table, uintptr_t address)
{
    return tree_ceiling(&table->attachments, address - (sizeof(void *) - 1));
}
