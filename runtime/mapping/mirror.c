#include "mapping/mirror.h"

#include "device/lifetime.h"
#include "device/pinning.h"
#include "ompicc/summary.h"

#include <malloc.h>
#include <unistd.h>

WEAK int omp_get_level(void);

typedef struct {
    Item item;
    uintptr_t begin, end;
    unsigned count;     /* of the data constructs that map it */
    bool is_standalone; /* by `target enter data` */
    bool is_enclosed;   /* the memory lasts until a call of the runtime, as in `target data` */
    bool is_latest;     /* no later data construct has mapped anything */
    bool is_written;
} Range;
typedef LIST(Range) Ranges;

/* A device that borrows memory serves one thread at a time (device/queue.h), and only the main
 * thread mirrors. So only `mapped`, which `free` looks at, needs a lock. */
static pthread_mutex_t mapped_lock = PTHREAD_MUTEX_INITIALIZER;
static Ranges mapped, known, wanted, mirrors;
static atomic_bool has_standalone;
static Device *latest_device; /* of a data construct of the main thread */
static const Site *latest_site;

static Range range_of(const Item *item)
{
    Extent extent = extent_of(item);
    return (Range){*item, extent.begin, extent.end, .count = 1};
}

static size_t size_of(const Range *range)
{
    return range->end - range->begin;
}

static bool contains(const Range *outer, const Range *inner)
{
    return outer->begin <= inner->begin && inner->end <= outer->end;
}

static bool overlaps(const Range *one, const Range *other)
{
    return one->begin < other->end && other->begin < one->end;
}

static bool holds(const Range *range, uintptr_t address)
{
    return range->begin <= address && address < range->end;
}

static Range *find_same(const Ranges *ranges, const Range *range)
{
    FOR_EACH (each, *ranges)
        if (each->begin == range->begin && each->end == range->end)
            return each;
    return NULL;
}

/* What is mapped ------------------------------------------------------------------------------- */

/* With other threads at work, a program may share an array between the host and a kernel. */
static bool may_mirror(const Device *device)
{
    return device->may_mirror && gettid() == getpid() && !(omp_get_level && omp_get_level() > 0);
}

void mirror_note_entry(Queue *queue, const Construct *construct, MappingKind kind)
{
    pthread_mutex_lock(&mapped_lock);
    FOR_EACH (range, mapped)
        range->is_latest = false;
    for (size_t i = 0; i < construct->item_count; i++) {
        Range range = range_of(&construct->items[i]), *same = find_same(&mapped, &range);
        range.is_latest = true;
        range.is_standalone = kind == MAPPING_STANDALONE;
        range.is_enclosed = !range.is_standalone;
        has_standalone |= range.is_standalone;
        if (same) {
            same->count++;
            same->is_latest = true;
            same->is_standalone |= range.is_standalone;
            same->is_enclosed &= range.is_enclosed;
        } else if (size_of(&range)) {
            LIST_ADD(mapped, range);
        }
    }
    pthread_mutex_unlock(&mapped_lock);
    if (may_mirror(queue->device)) {
        latest_device = queue->device;
        latest_site = construct->site;
    }
}

static void forget_overlapping(const Range *range)
{
    size_t kept = 0;
    FOR_EACH (each, mapped)
        if (!overlaps(each, range))
            mapped.items[kept++] = *each;
    mapped.count = kept;
}

/* To forget too much costs only time. */
void mirror_note_exit(const Construct *construct, MappingKind kind)
{
    pthread_mutex_lock(&mapped_lock);
    for (size_t i = 0; i < construct->item_count; i++) {
        Range range = range_of(&construct->items[i]), *same = find_same(&mapped, &range);
        if (same && !(range.item.flags & OMPICC_MAP_DELETE)) {
            if (!--same->count)
                *same = mapped.items[--mapped.count];
        } else if (kind == MAPPING_STANDALONE) {
            range.end = greater(range.end, range.begin + 1);
            forget_overlapping(&range);
        }
    }
    pthread_mutex_unlock(&mapped_lock);
}

void mirror_note_allocation(const void *memory, size_t size)
{
    Range range = range_of(&(Item){memory, size, memory, .text = "omp_target_alloc's memory",
                                   .flags = OMPICC_MAP_FROM});
    range.is_enclosed = true;
    pthread_mutex_lock(&mapped_lock);
    LIST_ADD(mapped, range);
    pthread_mutex_unlock(&mapped_lock);
}

static void forget_memory(const void *memory, size_t size)
{
    pthread_mutex_lock(&mapped_lock);
    forget_overlapping(&(Range){.begin = (uintptr_t)memory, .end = (uintptr_t)memory + size});
    pthread_mutex_unlock(&mapped_lock);
}

void mirror_note_release(const void *memory)
{
    forget_memory(memory, 1);
}

/* Where maps copy nothing, programs do without `target exit data`. */
void mirror_note_free(const void *memory)
{
    if (has_standalone && memory && !lifetime_is_forked())
        forget_memory(memory, malloc_usable_size((void *)memory));
}

/* Only files that may run ahead tell of each `free`. */
static void list_known(const Construct *construct, bool sees_free)
{
    known.count = 0;
    pthread_mutex_lock(&mapped_lock);
    FOR_EACH (range, mapped)
        if (sees_free || !range->is_standalone)
            LIST_ADD(known, *range);
    pthread_mutex_unlock(&mapped_lock);
    for (size_t i = 0; i < construct->item_count; i++) {
        Range range = range_of(&construct->items[i]);
        if (size_of(&range))
            LIST_ADD(known, range);
    }
}

/* Sections that touch may be parts of one array, which a kernel crosses with one pointer. */
static void join_neighbours(Range *whole)
{
    for (bool has_grown = whole->item.pointer; has_grown;) {
        has_grown = false;
        FOR_EACH (range, known) {
            if (!range->item.pointer || (range->begin != whole->end && range->end != whole->begin))
                continue;
            unsigned flags = whole->item.flags & range->item.flags;
            if (range->begin < whole->begin)
                whole->item = range->item;
            whole->item.flags = flags;
            whole->begin = lesser(whole->begin, range->begin);
            whole->end = greater(whole->end, range->end);
            whole->is_enclosed &= range->is_enclosed;
            has_grown = true;
        }
    }
}

/* The range that stands for all that a kernel may reach from the address, or NULL. None does if the
 * maps show that the object goes on beyond it. The result is valid until the next call. */
static const Range *range_for(uintptr_t address)
{
    const Range *largest = NULL;
    FOR_EACH (range, known)
        if (holds(range, address) && (!largest || size_of(range) > size_of(largest)))
            largest = range;
    if (!largest)
        return NULL;
    static Range whole;
    whole = *largest;
    join_neighbours(&whole);
    if (whole.item.base != whole.item.begin || whole.item.container)
        return NULL;
    FOR_EACH (range, known)
        if ((overlaps(range, &whole) || holds(&whole, (uintptr_t)range->item.base)) &&
            !contains(&whole, range))
            return NULL;
    return &whole;
}

/* Mirrors -------------------------------------------------------------------------------------- */

static Item item_of(const Range *range, unsigned flags)
{
    return (Item){.begin = range->item.begin,
                  .size = size_of(range),
                  .base = range->item.begin,
                  .text = range->item.text,
                  .flags = flags,
                  .alignment = range->item.alignment};
}

static void apply(void rule(Queue *, const Construct *, MappingKind), Queue *queue, Item item)
{
    rule(
        queue,
        &(Construct){queue->site, CONSTRUCT_MIRRORS, queue->device->number, &item, .item_count = 1},
        MAPPING_STANDALONE);
}

void mirror_give_back(Queue *queue)
{
    queue_wait(queue);
    FOR_EACH (mirror, mirrors)
        apply(mapping_exit, queue, item_of(mirror, mirror->is_written ? OMPICC_MAP_FROM : 0));
    mirrors.count = 0;
    queue->give_back = NULL;
}

static Range *mirror_containing(const Range *range)
{
    FOR_EACH (mirror, mirrors)
        if (contains(mirror, range))
            return mirror;
    return NULL;
}

static bool is_partly_mirrored(const Range *range)
{
    FOR_EACH (mirror, mirrors)
        if (overlaps(mirror, range))
            return true;
    return false;
}

/* By `omp_target_associate_ptr`, or as a global that has no original. */
static bool is_present(Device *device, const Range *range)
{
    pthread_mutex_lock(&device->table.lock);
    bool is_found = present_overlapping(&device->table, range->begin, range->end);
    pthread_mutex_unlock(&device->table.lock);
    return is_found;
}

/* Programs that share memory may have more data than the device has room for. */
static bool has_room_for_wanted(Device *device)
{
    const OmpiccDeviceFacts *facts = device->target.facts;
    size_t bytes = device->pool.used_bytes;
    FOR_EACH (range, wanted) {
        if (mirror_containing(range))
            continue;
        if (is_present(device, range) || size_of(range) > facts->largest_allocation)
            return false;
        bytes += size_of(range);
    }
    return bytes <= facts->memory / 4 * 3;
}

/* A variable on the stack may end with no call that could write its mirror back first. */
static bool may_outlast_launch(const Range *range)
{
    return size_of(range) > OMPICC_LARGEST_UNMIRRORED &&
           (range->is_enclosed || range->begin < (uintptr_t)__builtin_frame_address(0));
}

static void add_mirror(Queue *queue, const Range *range)
{
    queue_catch_up(queue);
    apply(mapping_enter, queue, item_of(range, OMPICC_MAP_TO));
    LIST_ADD(mirrors, *range);
    mirrors.items[mirrors.count - 1].is_written = false;
    queue->give_back = mirror_give_back;
}

static Range *want(const Range *range)
{
    if (!find_same(&wanted, range))
        LIST_ADD(wanted, *range);
    return find_same(&wanted, range);
}

void mirror_send_ahead(void)
{
    Device *device = gettid() == getpid() ? latest_device : NULL;
    if (!device || !may_mirror(device))
        return;
    Queue *queue = queue_begin(device, latest_site);
    latest_device = NULL;
    list_known(&(Construct){0}, true);
    wanted.count = 0;
    FOR_EACH (each, known) {
        const Range *range = each->is_latest ? range_for(each->begin) : NULL;
        if (range && may_outlast_launch(range))
            want(range);
    }
    if (!mirrors.count && has_room_for_wanted(device))
        FOR_EACH (range, wanted)
            add_mirror(queue, range);
    queue_end(queue);
}

/* Launches ------------------------------------------------------------------------------------- */

/* Returns whether the kernel gets all that it needs of capture `index` from a mirror. */
static bool want_capture(Queue *queue, const Capture *capture, const struct ompicc_traits *traits,
                         unsigned index, unsigned pointer_flags)
{
    if (capture->kind == OMPICC_CAPTURE_VALUE || !capture->word)
        return true;
    if (capture->kind == OMPICC_CAPTURE_COPY) {
        if (is_partly_mirrored(&(Range){.begin = capture->word, capture->word + capture->size}))
            mirror_give_back(queue);
        return true;
    }
    if (pool_find(&queue->device->pool, capture->word).size)
        return true;
    bool is_result = traits->results >> index & 1;
    if (!is_result && pointer_flags & (OMPICC_POINTER_ESCAPES | OMPICC_POINTER_COMPARED))
        return false;
    if (!is_result && !(traits->pointers >> index & 1))
        return true;
    const Range *range = range_for(capture->word);
    if (!range)
        return false;
    want(range)->is_written |= is_result || traits->written >> index & 1;
    return true;
}

/* A store that never happens may be aimed at constants. */
static bool can_be_written_back(const Range *range)
{
    const Range *mirror = mirror_containing(range);
    return !range->is_written || range->item.flags & OMPICC_MAP_FROM ||
           (mirror && mirror->is_written) || pinning_is_writable(range->begin);
}

static bool choose_wanted(Queue *queue, const Construct *construct,
                          const struct ompicc_traits *traits, const unsigned *pointer_flags)
{
    if (!may_mirror(queue->device) || construct->capture_count > MASK_BITS)
        return false;
    list_known(construct, construct->flags & OMPICC_MAY_RUN_AHEAD);
    wanted.count = 0;
    for (unsigned i = 0; i < construct->capture_count; i++)
        if (!want_capture(queue, &construct->captures[i], traits, i, pointer_flags[i]))
            return false;
    FOR_EACH (range, wanted)
        if (!can_be_written_back(range))
            return false;
    if (mirrors.count && !has_room_for_wanted(queue->device))
        mirror_give_back(queue);
    return has_room_for_wanted(queue->device);
}

const Construct *mirror_construct(Queue *queue, const Construct *construct,
                                  const struct ompicc_traits *traits, const unsigned *pointer_flags)
{
    static LIST(Item) items;
    static LIST(Capture) captures;
    static Construct mirrored;
    if (!choose_wanted(queue, construct, traits, pointer_flags)) {
        mirror_give_back(queue);
        return NULL;
    }
    items.count = captures.count = 0;
    FOR_EACH (range, wanted) {
        if (!mirror_containing(range) && may_outlast_launch(range))
            add_mirror(queue, range);
        Range *mirror = mirror_containing(range);
        if (mirror)
            mirror->is_written |= range->is_written;
        else
            LIST_ADD(items,
                     item_of(range, OMPICC_MAP_TO | (range->is_written ? OMPICC_MAP_FROM : 0)));
    }
    for (unsigned i = 0; i < construct->capture_count; i++) {
        LIST_ADD(captures, construct->captures[i]);
        captures.items[i].item = 0;
        if (captures.items[i].kind == OMPICC_CAPTURE_DEVICE_POINTER)
            captures.items[i].kind = OMPICC_CAPTURE_POINTER;
    }
    mirrored = *construct;
    mirrored.flags |= CONSTRUCT_MIRRORS;
    mirrored.items = items.items;
    mirrored.item_count = items.count;
    mirrored.captures = captures.items;
    return &mirrored;
}
