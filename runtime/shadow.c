/* Code that is not checked may write device memory too, such as a library that was given a device
 * pointer. So a verdict never rests on the states alone: the bytes must bear it out. */
#include "shadow.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { NEVER_SET, COPIED, WRITTEN };

/* As a `float` or a `double` this is a NaN. */
enum { FILLER = 0xff };

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static Tree shadows;
atomic_uint shadow_generation;

size_t shadow_red_zone(size_t size)
{
    return round_up(lesser(size, MEGABYTE), 1024);
}

void shadow_add(const Block *block)
{
    size_t size = block->end - block->begin;
    size_t zone = block->storage == STORAGE_POOL ? shadow_red_zone(size) : 0;
    Shadow *shadow = allocate_zeroed(sizeof *shadow);
    *shadow = (Shadow){.node.key = block->address - zone,
                       .zone_end = block->address + size + zone,
                       .copy = (unsigned char *)block->address,
                       .host = (const unsigned char *)block->begin,
                       .size = size,
                       .states = allocate_zeroed(size),
                       .snapshot = allocate_zeroed(size),
                       .block = block};
    if (block->storage == STORAGE_POOL) {
        memset(shadow->copy, FILLER, size);
    } else {
        memset(shadow->states, COPIED, size);
        memcpy(shadow->snapshot, shadow->copy, size);
    }
    pthread_rwlock_wrlock(&lock);
    tree_insert(&shadows, &shadow->node);
    shadow_generation++;
    pthread_rwlock_unlock(&lock);
}

void shadow_remove(const Block *block)
{
    Shadow *shadow = shadow_find(block->address);
    if (!shadow || shadow->block != block)
        return;
    pthread_rwlock_wrlock(&lock);
    tree_remove(&shadows, &shadow->node);
    shadow_generation++;
    pthread_rwlock_unlock(&lock);
    free(shadow->states);
    free(shadow->snapshot);
    free(shadow);
}

Shadow *shadow_find(uintptr_t address)
{
    pthread_rwlock_rdlock(&lock);
    Shadow *shadow = tree_floor(&shadows, address);
    if (shadow && address >= shadow->zone_end)
        shadow = NULL;
    pthread_rwlock_unlock(&lock);
    return shadow;
}

void shadow_note_copy(OmpiccAddress address, const void *host, size_t size)
{
    Shadow *shadow = shadow_find(address);
    size_t offset = shadow ? address - (uintptr_t)shadow->copy : 0;
    if (!shadow || offset > shadow->size || size > shadow->size - offset)
        return;
    /* An attached pointer differs between the sides, and so is never taken for stale. */
    memcpy(shadow->snapshot + offset, host, size);
    memset(shadow->states + offset, host == shadow->host + offset ? COPIED : WRITTEN, size);
}

void shadow_note_write(Shadow *shadow, size_t offset, size_t size)
{
    memset(shadow->states + offset, WRITTEN, size);
}

ShadowVerdict shadow_judge_read(const Shadow *shadow, size_t offset, size_t size)
{
    /* Copying a structure reads its padding, so one byte that was set is enough. */
    bool is_never_set = true, is_as_copied = true;
    for (size_t i = offset; i < offset + size; i++) {
        is_never_set &= shadow->states[i] == NEVER_SET && shadow->copy[i] == FILLER;
        is_as_copied &= shadow->states[i] == COPIED && shadow->copy[i] == shadow->snapshot[i];
    }
    if (is_never_set)
        return SHADOW_NEVER_SET;
    return is_as_copied && memcmp(shadow->host + offset, shadow->snapshot + offset, size) != 0
               ? SHADOW_STALE
               : SHADOW_SOUND;
}
