/* OpenACC 3.3, 2.6.8: a pointer on the device stays attached until it has been detached as often.
 */
#include "openacc/calls.h"

#include "observe/observe.h"

static Attachment *attachment_at(const PresentTable *table, uintptr_t slot)
{
    Attachment *attachment = present_attachment_after(table, slot);
    return attachment && attachment->node.key == slot ? attachment : NULL;
}

static void store(Queue *queue, const Block *holder, uintptr_t slot, OmpiccAddress value)
{
    queue_send(queue, block_translate(holder, slot), &value, sizeof value);
    queue_wait(queue);
}

void acc_attach(void **pointer)
{
    Queue *queue = openacc_open_table(openacc_device());
    if (!queue)
        return;
    PresentTable *table = &queue->device->table;
    uintptr_t slot = (uintptr_t)pointer;
    Block *holder = present_holder(table, slot);
    const Block *pointee = holder && *pointer ? present_matching(table, (uintptr_t)*pointer) : NULL;
    if (pointee) {
        OmpiccAddress value = block_translate(pointee, (uintptr_t)*pointer);
        const Attachment *earlier = attachment_at(table, slot);
        unsigned repeats =
            earlier && earlier->value == value && !earlier->is_inferred ? earlier->repeats + 1 : 0;
        observe_attached(queue, holder, slot);
        present_attach(table, holder, slot, value);
        attachment_at(table, slot)->repeats = repeats;
        store(queue, holder, slot, value);
    }
    openacc_close_table(queue);
}

static void detach(void **pointer, bool finalizes)
{
    Queue *queue = openacc_open_table(openacc_device());
    if (!queue)
        return;
    PresentTable *table = &queue->device->table;
    uintptr_t slot = (uintptr_t)pointer;
    Attachment *attachment = attachment_at(table, slot);
    if (attachment && attachment->repeats && !finalizes) {
        attachment->repeats--;
    } else if (attachment) {
        present_detach(table, attachment);
        store(queue, present_holder(table, slot), slot, (uintptr_t)*pointer);
    }
    openacc_close_table(queue);
}

void acc_detach(void **pointer)
{
    detach(pointer, false);
}

void acc_detach_finalize(void **pointer)
{
    detach(pointer, true);
}

static void apply(void action(void **), Construct *construct)
{
    for (size_t i = 0; i < construct->item_count && !ompicc_bind_device(construct); i++)
        if (!(construct->items[i].flags & OMPICC_MAP_IMPLICIT))
            action((void **)construct->items[i].begin);
}

void ompicc_acc_attach(Construct *construct)
{
    apply(acc_attach, construct);
}

void ompicc_acc_detach(Construct *construct)
{
    apply(acc_detach, construct);
}

void ompicc_acc_detach_finalize(Construct *construct)
{
    apply(acc_detach_finalize, construct);
}
