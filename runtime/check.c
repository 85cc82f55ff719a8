#include "check.h"

#include "settings.h"
#include "shadow.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

typedef struct ompicc_access Access;

/* Memory that a thread may use, as far as it has found out in this launch. */
typedef struct {
    uintptr_t begin, end;
    Shadow *shadow; /* NULL unless it is mapped data */
} Range;

enum { REMEMBERED_RANGES = 16, MOST_BLOCKS_LISTED = 20 };

static _Thread_local struct {
    Range ranges[REMEMBERED_RANGES];
    unsigned next, generation;
    Range *stack;
} thread;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST(Range *) stacks; /* a team's threads use variables on each other's */
static LIST(const Access *) warned;
static _Atomic(Device *) checked_device;

static void register_stack(void)
{
    pthread_attr_t attributes;
    void *lowest = NULL;
    size_t size = SIZE_MAX;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &lowest, &size);
        pthread_attr_destroy(&attributes);
    }
    thread.stack = allocate_zeroed(sizeof *thread.stack);
    *thread.stack = (Range){.begin = (uintptr_t)lowest, .end = (uintptr_t)lowest + size};
    pthread_mutex_lock(&lock);
    LIST_ADD(stacks, thread.stack);
    pthread_mutex_unlock(&lock);
}

void check_begin_launch(Queue *queue, const void *frame)
{
    checked_device = queue->device;
    if (!thread.stack)
        register_stack();
    pthread_mutex_lock(&lock);
    thread.stack->end = (uintptr_t)frame;
    pthread_mutex_unlock(&lock);
    shadow_generation++;
}

static bool holds(const Range *range, uintptr_t address, size_t size)
{
    return range->begin <= address && address < range->end && size <= range->end - address;
}

static Range find_stack(uintptr_t address)
{
    Range found = {0};
    pthread_mutex_lock(&lock);
    FOR_EACH (stack, stacks)
        if (holds(*stack, address, 1))
            found = **stack;
    pthread_mutex_unlock(&lock);
    return found;
}

/* Device code has constants in the program's text, and state in its threads' own storage. */
static int search_object(struct dl_phdr_info *object, size_t size, void *found)
{
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t begin = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_TLS && object->dlpi_tls_data)
            begin = (uintptr_t)object->dlpi_tls_data;
        else if (segment->p_type != PT_LOAD || segment->p_flags & PF_W)
            continue;
        Range range = {.begin = begin, .end = begin + segment->p_memsz};
        if (holds(&range, ((Range *)found)->begin, 1)) {
            *(Range *)found = range;
            return 1;
        }
    }
    return 0;
}

/* It is empty if the device has nothing there; for a red zone, it is that of the block. */
static Range find_range(uintptr_t address)
{
    Shadow *shadow = shadow_find(address);
    if (shadow)
        return (Range){(uintptr_t)shadow->copy, (uintptr_t)shadow->copy + shadow->size, shadow};
    PoolAllocation allocation = pool_find(&checked_device->pool, address);
    if (allocation.size)
        return (Range){.begin = allocation.address, .end = allocation.address + allocation.size};
    Range range = find_stack(address);
    if (!range.end) {
        range.begin = address;
        dl_iterate_phdr(search_object, &range);
    }
    return range;
}

static Site place_of(const Access *access)
{
    return (Site){.file = access->file, .line = access->line};
}

static const char *verb_of(const Access *access)
{
    return access->is_write ? "written" : "read";
}

static void note_origin(const Block *block)
{
    if (block->storage == STORAGE_POOL)
        report_note(block->site, "'%s' was mapped here", block->text);
}

static _Noreturn void stop_outside_block(const Access *access, uintptr_t address, size_t size,
                                         const Range *range)
{
    Site place = place_of(access);
    bool is_before = address < range->begin;
    report_error(&place, "'%s' is %s outside the mapped section '%s' (%s), up to %s %s it",
                 access->name, verb_of(access), range->shadow->block->text,
                 report_size(range->shadow->size).text,
                 report_size(is_before ? range->begin - address : address + size - range->end).text,
                 is_before ? "before" : "after");
    note_origin(range->shadow->block);
    report_stop();
}

static _Noreturn void stop_outside_device(const Access *access, uintptr_t address)
{
    Site place = place_of(access);
    PresentTable *table = &checked_device->table;
    report_error(&place, "'%s' is %s at %#lx, which is not mapped to the device", access->name,
                 verb_of(access), address);
    pthread_mutex_lock(&table->lock);
    const Block *block = present_overlapping(table, address, address);
    if (block)
        report_note(block->site,
                    "that is the host's '%s', mapped here; a pointer inside mapped data keeps its "
                    "host value unless a map names it, as in map(s.p[0:n])",
                    block->text);
    else
        report_note(&place, "a pointer's target needs a map of its own, as in map(p[0:n])");
    report_stop();
}

static const Range *range_holding(const Access *access, uintptr_t address, size_t size)
{
    if (thread.generation != shadow_generation) {
        thread.generation = shadow_generation;
        memset(thread.ranges, 0, sizeof thread.ranges);
    }
    for (size_t i = 0; i < REMEMBERED_RANGES; i++)
        if (holds(&thread.ranges[i], address, size))
            return &thread.ranges[i];
    Range *range = &thread.ranges[thread.next++ % REMEMBERED_RANGES];
    *range = find_range(address);
    if (holds(range, address, size))
        return range;
    if (range->shadow)
        stop_outside_block(access, address, size, range);
    stop_outside_device(access, address);
}

static bool is_first_warning(const Access *access)
{
    bool is_first = true;
    pthread_mutex_lock(&lock);
    FOR_EACH (earlier, warned)
        is_first &= *earlier != access;
    if (is_first)
        LIST_ADD(warned, access);
    pthread_mutex_unlock(&lock);
    return is_first;
}

static void warn_of_read(const Access *access, ShadowVerdict verdict, const Block *block)
{
    Site place = place_of(access);
    if (verdict == SHADOW_SOUND || !is_first_warning(access))
        return;
    if (verdict == SHADOW_NEVER_SET)
        report_warning(&place,
                       "'%s' is read on the device, but was only allocated there: nothing has "
                       "copied or written it; map it with 'to' or 'tofrom'",
                       access->name);
    else
        report_warning(&place,
                       "'%s' is stale on the device: the host has changed it since it was copied; "
                       "use 'target update to' or map(always, to:)",
                       access->name);
    note_origin(block);
}

EXPORT void ompicc_check_access(const volatile void *pointer, unsigned long size,
                                const Access *access)
{
    if (!thread.stack)
        register_stack();
    if (!size)
        return;
    uintptr_t address = (uintptr_t)pointer;
    const Range *range = range_holding(access, address, size);
    if (!range->shadow)
        return;
    if (access->is_write)
        shadow_note_write(range->shadow, address - range->begin, size);
    else
        warn_of_read(access, shadow_judge_read(range->shadow, address - range->begin, size),
                     range->shadow->block);
}

static void list_still_mapped(Device *device)
{
    size_t count = 0;
    for (const Block *block = tree_ceiling(&device->table.blocks, 0); block;
         block = tree_ceiling(&device->table.blocks, block->end))
        if (block->storage == STORAGE_POOL && count++ < MOST_BLOCKS_LISTED)
            report_warning(block->site, "'%s' (%s) is still mapped on device %d at exit",
                           block->text, report_size(block->end - block->begin).text,
                           device->number);
    if (count > MOST_BLOCKS_LISTED)
        report_note(NULL, "so are %zu more", count - MOST_BLOCKS_LISTED);
}

__attribute__((destructor)) static void check_at_exit(void)
{
    int count = device_count_so_far();
    if (!count || !settings()->checks)
        return;
    for (int number = 0; number < count; number++) {
        Device *device = device_find(number);
        if (pthread_mutex_trylock(&device->table.lock) != 0)
            continue;
        list_still_mapped(device);
        pthread_mutex_unlock(&device->table.lock);
    }
    if (!checked_device)
        report_note(NULL, "OMPICC_CHECK saw no kernel: it checks those on the cpu module, which "
                          "OMPICC_DEVICES=cpu chooses");
}
