/* Code that is not checked may write device memory too, such as a library that was given a device
 * pointer. So a verdict never rests on the states alone: the bytes must bear it out. */
#include "observe/shadow.h"

#include "base/support.h"
#include "observe/area.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { NEVER_SET, COPIED, WRITTEN };

/* As a `float` or a `double` this is a NaN. */
enum { FILLER = 0xff };

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static Tree shadows;

static void add(OmpiccAddress address, size_t size, const Block *block)
{
    Shadow *shadow = allocate_zeroed(sizeof *shadow);
    *shadow = (Shadow){.copy = (unsigned char *)address,
                       .size = size,
                       .states = allocate_zeroed(size),
                       .block = block,
                       .snapshot = block ? allocate_zeroed(size) : NULL};
    if (block && block->storage == STORAGE_GLOBAL) {
        shadow->node.key = address - SHADOW_GLOBAL_ZONE;
        shadow->zone_end = address + size + SHADOW_GLOBAL_ZONE;
        memset(shadow->states, COPIED, size);
        memcpy(shadow->snapshot, shadow->copy, size);
    } else {
        const Area *area = area_find(address);
        shadow->node.key = area->node.key;
        shadow->zone_end = area->zone_end;
        memset(shadow->copy, FILLER, size);
    }
    pthread_rwlock_wrlock(&lock);
    tree_insert(&shadows, &shadow->node);
    area_generation++;
    pthread_rwlock_unlock(&lock);
}

void shadow_add_block(const Block *block)
{
    add(block->address, block->end - block->begin, block);
}

void shadow_add_allocation(OmpiccAddress address, size_t size)
{
    add(address, size, NULL);
}

static Shadow *find_locked(uintptr_t address)
{
    Shadow *shadow = tree_floor(&shadows, address);
    return shadow && address < shadow->zone_end ? shadow : NULL;
}

void shadow_remove(OmpiccAddress address)
{
    pthread_rwlock_wrlock(&lock);
    Shadow *shadow = find_locked(address);
    if (shadow && (uintptr_t)shadow->copy == address) {
        tree_remove(&shadows, &shadow->node);
        area_generation++;
        free(shadow->states);
        free(shadow->snapshot);
        free(shadow);
    }
    pthread_rwlock_unlock(&lock);
}

Shadow *shadow_find(uintptr_t address)
{
    pthread_rwlock_rdlock(&lock);
    Shadow *shadow = find_locked(address);
    pthread_rwlock_unlock(&lock);
    return shadow;
}

void shadow_note_copy(OmpiccAddress address, const void *host, size_t size)
{
    Shadow *shadow = shadow_find(address);
    size_t offset = shadow ? address - (uintptr_t)shadow->copy : 0;
    if (!shadow || offset > shadow->size || size > shadow->size - offset)
        return;
    bool is_original = shadow->block && (uintptr_t)host == shadow->block->begin + offset;
    /* An attached pointer differs between the sides, and so is never taken for stale. */
    if (is_original)
        memcpy(shadow->snapshot + offset, host, size);
    memset(shadow->states + offset, is_original ? COPIED : WRITTEN, size);
}

void shadow_note_write(Shadow *shadow, size_t offset, size_t size)
{
    memset(shadow->states + offset, WRITTEN, size);
}

/* A program may free the original and go on with the copy. `msync` fails if a page is gone. */
static bool host_has_pages(Shadow *shadow)
{
    unsigned generation = area_generation;
    if (shadow->host_last_seen_in == generation)
        return true;
    uintptr_t first_page = shadow->block->begin & -(uintptr_t)sysconf(_SC_PAGESIZE);
    if (msync((void *)first_page, shadow->block->end - first_page, MS_ASYNC) != 0)
        return false;
    shadow->host_last_seen_in = generation;
    return true;
}

/* Most accesses are of one number, for which a call would cost more than the comparison. */
static bool are_equal(const unsigned char *a, const unsigned char *b, size_t size)
{
    return (size == 8 ? memcmp(a, b, 8) : size == 4 ? memcmp(a, b, 4) : memcmp(a, b, size)) == 0;
}

static bool are_all(const unsigned char *bytes, size_t size, unsigned char value)
{
    while (size && *bytes++ == value)
        size--;
    return size == 0;
}

/* Copying a structure reads its padding, so a verdict must hold for every byte. */
ShadowVerdict shadow_judge_read(Shadow *shadow, size_t offset, size_t size)
{
    const unsigned char *states = shadow->states + offset, *copy = shadow->copy + offset;
    if (*states == NEVER_SET && are_all(states, size, NEVER_SET) && are_all(copy, size, FILLER))
        return SHADOW_NEVER_SET;
    if (*states != COPIED || !host_has_pages(shadow))
        return SHADOW_SOUND;
    const unsigned char *original = (const unsigned char *)shadow->block->begin + offset;
    const unsigned char *snapshot = shadow->snapshot + offset;
    bool is_stale = !are_equal(original, snapshot, size) && are_all(states, size, COPIED) &&
                    are_equal(copy, snapshot, size);
    return is_stale ? SHADOW_STALE : SHADOW_SOUND;
}
