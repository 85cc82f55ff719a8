#include "device/area.h"

#include "base/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* A wide zone costs only addresses, but a process may have no more than some 65,000 mappings. */
#define WIDE_ZONE (1024 * MEGABYTE)
#define LARGEST_NARROW_ZONE MEGABYTE
enum { MOST_SPREAD = 4096, REMEMBERED_FREES = 256 };

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static Tree areas;
static atomic_size_t spread_count;
static Area *freed[REMEMBERED_FREES];
static size_t free_count;
atomic_uint area_generation;

static Area *find_locked(uintptr_t address)
{
    Area *area = tree_floor(&areas, address);
    return area && address < area->zone_end ? area : NULL;
}

Area *area_find(uintptr_t address)
{
    pthread_rwlock_rdlock(&lock);
    Area *area = find_locked(address);
    pthread_rwlock_unlock(&lock);
    return area;
}

static void destroy(Area *area)
{
    tree_remove(&areas, &area->node);
    if (area->is_spread) {
        munmap((void *)area->node.key, area->zone_end - area->node.key);
        spread_count--;
    } else if (area->kind == AREA_ALLOCATION) {
        free((void *)area->node.key);
    }
    free(area->fences);
    free(area);
}

static void insert(const Area *contents)
{
    Area *area = allocate_zeroed(sizeof *area);
    *area = *contents;
    pthread_rwlock_wrlock(&lock);
    for (Area *old;
         (old = tree_floor(&areas, area->zone_end - 1)) && old->zone_end > area->node.key;) {
        /* The lower end of a stack is a guess, which yields to an allocation. */
        if (old->kind == AREA_ALLOCATION || old->kind == AREA_FREED) {
            area->node.key = area->begin = old->zone_end;
            break;
        }
        /* A linker may let constants share their bytes. */
        if (old->kind == AREA_CONSTANT && area->kind == AREA_CONSTANT) {
            area->node.key = area->begin = lesser(area->begin, old->begin);
            area->zone_end = area->end = greater(area->end, old->end);
        }
        destroy(old);
    }
    tree_insert(&areas, &area->node);
    area_generation++;
    pthread_rwlock_unlock(&lock);
}

void area_add(AreaKind kind, uintptr_t begin, uintptr_t end)
{
    if (begin < end)
        insert(
            &(Area){.node.key = begin, .begin = begin, .end = end, .zone_end = end, .kind = kind});
}

/* Allocations ---------------------------------------------------------------------------------- */

static bool reserve(void *at, size_t size, void **start)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | (at ? MAP_FIXED : 0);
    *start = mmap(at, size, PROT_NONE, flags, -1, 0);
    return *start != MAP_FAILED;
}

/* Under `ulimit -v` the addresses would be missed by the program. */
static char *allocate_spread(size_t size)
{
    struct rlimit limit;
    void *start;
    if (spread_count >= MOST_SPREAD || getrlimit(RLIMIT_AS, &limit) != 0 ||
        limit.rlim_cur != RLIM_INFINITY || !reserve(NULL, size + 2 * WIDE_ZONE, &start))
        return NULL;
    if (mprotect((char *)start + WIDE_ZONE, size, PROT_READ | PROT_WRITE) != 0) {
        munmap(start, size + 2 * WIDE_ZONE);
        return NULL;
    }
    spread_count++;
    return start;
}

static OmpiccAddress allocate(size_t size)
{
    size_t zone = WIDE_ZONE;
    char *start = allocate_spread(size);
    if (!start) {
        zone = round_up(lesser(size, LARGEST_NARROW_ZONE), POOL_ALIGNMENT);
        start = aligned_alloc(POOL_ALIGNMENT, round_up(size, POOL_ALIGNMENT) + 2 * zone);
    }
    if (!start)
        return 0;
    uintptr_t begin = (uintptr_t)start + zone;
    insert(&(Area){.node.key = (uintptr_t)start,
                   .begin = begin,
                   .end = begin + size,
                   .zone_end = begin + size + zone,
                   .kind = AREA_ALLOCATION,
                   .is_spread = zone == WIDE_ZONE});
    return begin;
}

/* Its addresses are not used again for a while, so that a pointer that is left over is noticed. */
static void retire(Area *area)
{
    void *start;
    reserve((void *)area->begin, area->end - area->begin, &start);
    free(atomic_exchange(&area->fences, NULL));
    area->kind = AREA_FREED;
    Area **oldest = &freed[free_count++ % REMEMBERED_FREES];
    if (*oldest)
        destroy(*oldest);
    *oldest = area;
}

static size_t release(OmpiccAddress address)
{
    size_t size = 0;
    pthread_rwlock_wrlock(&lock);
    Area *area = find_locked(address);
    if (area && area->kind == AREA_ALLOCATION && area->begin == address) {
        size = area->end - area->begin;
        (area->is_spread ? retire : destroy)(area);
        area_generation++;
    }
    pthread_rwlock_unlock(&lock);
    return size;
}

static PoolAllocation find(OmpiccAddress address)
{
    PoolAllocation found = {0};
    pthread_rwlock_rdlock(&lock);
    const Area *area = find_locked(address);
    if (area && area->kind == AREA_ALLOCATION && area->begin <= address && address < area->end)
        found = (PoolAllocation){area->begin, area->end - area->begin};
    pthread_rwlock_unlock(&lock);
    return found;
}

const PoolSubstitute area_allocator = {allocate, release, find};

/* Fences --------------------------------------------------------------------------------------- */

void area_set_fence(Area *area, uintptr_t address, size_t size, Fence fence)
{
    uintptr_t begin = greater(address, area->begin), end = lesser(address + size, area->end);
    if (begin >= end)
        return;
    if (!area->fences) {
        unsigned char *none = NULL, *fences = allocate_zeroed(area->end - area->begin);
        if (!atomic_compare_exchange_strong(&area->fences, &none, fences))
            free(fences);
    }
    memset(area->fences + (begin - area->begin), (int)fence, end - begin);
}

Fence area_first_fence(const Area *area, uintptr_t address, size_t size)
{
    const unsigned char *fences = area->fences;
    uintptr_t end = lesser(address + size, area->end);
    for (uintptr_t at = greater(address, area->begin); fences && at < end; at++)
        if (fences[at - area->begin])
            return fences[at - area->begin];
    return FENCE_NONE;
}
