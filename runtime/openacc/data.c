/* OpenACC 3.3, 2.6.7: data has a structured and a dynamic reference count. A block's `count` is
 * their sum, which is all that OpenMP's rules need to know, and `dynamic_count` says how much of it
 * `exit data` may take away. */
#include "openacc/calls.h"

#include "launch/load.h"
#include "observe/observe.h"

#include <stdlib.h>
#include <string.h>

Queue *openacc_open_table(int device)
{
    Device *found = device_find(device);
    if (!found)
        return NULL;
    queues_catch_up(NULL);
    Queue *queue = queue_begin(found, NULL);
    units_load(queue);
    pthread_mutex_lock(&found->table.lock);
    return queue;
}

void openacc_close_table(Queue *queue)
{
    pthread_mutex_unlock(&queue->device->table.lock);
    queue_end(queue);
}

static Queue *open_table_for(Construct *construct)
{
    return ompicc_bind_device(construct) ? NULL : openacc_open_table(construct->device);
}

void ompicc_acc_enter(Construct *construct)
{
    ompicc_enter_data(construct);
    Queue *queue = open_table_for(construct);
    if (!queue)
        return;
    PresentTable *table = &queue->device->table;
    uint64_t number = ++table->constructs;
    for (size_t i = 0; i < construct->item_count; i++) {
        Extent extent = extent_of(&construct->items[i]);
        FOR_EACH_BLOCK (block, table, extent.begin, extent.end) {
            for (Block *each = block; each->counted_by != number; each = each->sibling) {
                each->dynamic_count++;
                each->counted_by = number;
            }
        }
    }
    openacc_close_table(queue);
}

/* Returns whether the block has a dynamic reference to give up. That one is left in `count`, for
 * the rules of `target exit data` to take. */
static bool release(Block *block, uint64_t number, bool finalizes)
{
    if (block->counted_by != number && (!block->dynamic_count || block->count == COUNT_INFINITE))
        return false;
    for (; block->counted_by != number; block = block->sibling) {
        uint64_t held = lesser(block->dynamic_count, block->count);
        block->count -= finalizes && held ? held - 1 : 0;
        block->dynamic_count = finalizes || !held ? 0 : held - 1;
        block->counted_by = number;
    }
    return true;
}

static void exit_data(Construct *construct, bool finalizes)
{
    Queue *queue = open_table_for(construct);
    if (!queue)
        return;
    PresentTable *table = &queue->device->table;
    uint64_t number = ++table->constructs;
    struct ompicc_list leaving = {0};
    for (size_t i = 0; i < construct->item_count; i++) {
        Extent extent = extent_of(&construct->items[i]);
        bool leaves = false;
        FOR_EACH_BLOCK (block, table, extent.begin, extent.end)
            leaves |= release(block, number, finalizes);
        if (leaves)
            ompicc_list_add(&leaving, extent.item);
    }
    openacc_close_table(queue);
    Construct rest = *construct;
    rest.items = leaving.items;
    rest.item_count = leaving.count;
    ompicc_exit_data(&rest);
    ompicc_list_free(&leaving);
}

void ompicc_acc_exit(Construct *construct)
{
    exit_data(construct, false);
}

void ompicc_acc_finalize(Construct *construct)
{
    exit_data(construct, true);
}

void ompicc_acc_update(Construct *construct)
{
    Queue *queue = open_table_for(construct);
    if (!queue)
        return;
    const Device *device = queue->device;
    for (size_t i = 0; i < construct->item_count && !device->shares_host_memory; i++) {
        Extent extent = extent_of(&construct->items[i]);
        if (!extent_is_empty(extent) &&
            !present_overlapping(&device->table, extent.begin, extent.end))
            report_fatal(construct->site, "'%s' is to be updated, but is not present on device %d",
                         item_text(extent.item), device->number);
    }
    openacc_close_table(queue);
    ompicc_update(construct);
}

void ompicc_acc_zero(Construct *construct)
{
    Queue *queue = open_table_for(construct);
    if (!queue)
        return;
    for (size_t i = 0; i < construct->item_count; i++) {
        Extent extent = extent_of(&construct->items[i]);
        FOR_EACH_BLOCK (block, &queue->device->table, extent.begin, extent.end) {
            uintptr_t begin = greater(extent.begin, block->begin);
            uintptr_t end = lesser(extent.end, block->end);
            if (block->count == 1 && !block->has_attachments && begin < end) {
                queue_zero(queue, block_translate(block, begin), end - begin);
                observe_written(queue, block);
            }
        }
    }
    openacc_close_table(queue);
}

static _Thread_local Construct *deferred;

void ompicc_acc_begin(Construct *construct)
{
    ompicc_data_begin(construct);
}

void ompicc_acc_defer(Construct *construct)
{
    ompicc_bind_device(construct);
    size_t item_bytes = construct->item_count * sizeof *construct->items;
    deferred = allocate_zeroed(sizeof *deferred + item_bytes);
    *deferred = *construct;
    if (item_bytes)
        deferred->items = memcpy(deferred + 1, construct->items, item_bytes);
}

Construct *ompicc_acc_deferred(void)
{
    return deferred;
}

void ompicc_acc_end(Construct **construct)
{
    ompicc_data_close(*construct);
}

static void apply(void rule(Construct *), const char *routine, void *host, size_t size,
                  unsigned flags)
{
    Item item = {.begin = host, .size = size, .base = host, .text = routine, .flags = flags};
    if (host && size)
        rule(&(Construct){.items = &item, .item_count = 1});
}

void *acc_copyin(void *host, size_t size)
{
    apply(ompicc_acc_enter, "acc_copyin's data", host, size, OMPICC_MAP_TO);
    return acc_deviceptr(host);
}

void *acc_create(void *host, size_t size)
{
    apply(ompicc_acc_enter, "acc_create's data", host, size, 0);
    return acc_deviceptr(host);
}

void *acc_pcopyin(void *host, size_t size) __attribute__((alias("acc_copyin")));
void *acc_present_or_copyin(void *host, size_t size) __attribute__((alias("acc_copyin")));
void *acc_pcreate(void *host, size_t size) __attribute__((alias("acc_create")));
void *acc_present_or_create(void *host, size_t size) __attribute__((alias("acc_create")));

void acc_copyout(void *host, size_t size)
{
    apply(ompicc_acc_exit, "acc_copyout's data", host, size, OMPICC_MAP_FROM);
}

void acc_copyout_finalize(void *host, size_t size)
{
    apply(ompicc_acc_finalize, "acc_copyout_finalize's data", host, size, OMPICC_MAP_FROM);
}

void acc_delete(void *host, size_t size)
{
    apply(ompicc_acc_exit, "acc_delete's data", host, size, 0);
}

void acc_delete_finalize(void *host, size_t size)
{
    apply(ompicc_acc_finalize, "acc_delete_finalize's data", host, size, 0);
}

void acc_update_device(void *host, size_t size)
{
    apply(ompicc_acc_update, "acc_update_device's data", host, size, OMPICC_MAP_TO);
}

void acc_update_self(void *host, size_t size)
{
    apply(ompicc_acc_update, "acc_update_self's data", host, size, OMPICC_MAP_FROM);
}
