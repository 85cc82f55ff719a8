/* Each construct decides everything with the present table locked, and copies with it unlocked, so
 * that threads overlap. A block whose contents are not yet final is "held" meanwhile, and another
 * thread that names it waits, before it has changed anything.
 *
 * While only one host thread uses a device, a `target` construct holds its blocks throughout. Its
 * copies in, its kernel and its copies out are then queued with a single wait at the end, and its
 * small blocks can lie side by side in scratch memory. */
#include "mapping/mapping.h"

#include "mapping/conflict.h"
#include "mapping/transfer.h"
#include "observe/observe.h"

struct MappingWork {
    Spans spans;
    LIST(Block *) held;
};

/* One pass of one construct over the table. */
typedef struct {
    Queue *queue;
    PresentTable *table;
    MappingWork *work;
    const Construct *construct;
    uint64_t number;
    bool is_alone;                      /* no other host thread uses the device */
    const struct ompicc_traits *kernel; /* on entry to `target` */
} Pass;

#define FOR_EACH_ITEM(item, construct)                                                             \
    for (const Item *item = (construct)->items;                                                    \
         (size_t)(item - (construct)->items) < (construct)->item_count; item++)

/* A section of a null pointer is taken to be empty, as other compilers do. */
static Extent extent_of(const Item *item)
{
    bool is_null = !item->begin || !item->base;
    uintptr_t begin = (uintptr_t)item->begin;
    return (Extent){begin, begin + (is_null ? 0 : item->size), item};
}

static bool is_empty(Extent extent)
{
    return extent.begin == extent.end;
}

static Block *holder_of_pointer(const Pass *pass, const Item *item)
{
    uintptr_t slot = (uintptr_t)item->pointer;
    Block *block = slot ? present_overlapping(pass->table, slot, slot) : NULL;
    return block && block_contains(block, slot, slot + sizeof(void *)) ? block : NULL;
}

static bool is_held_by_another(const Pass *pass, const Block *block)
{
    return block && block->held_by && block->held_by != pass->queue;
}

static bool must_wait(const Pass *pass)
{
    FOR_EACH_ITEM (item, pass->construct) {
        Extent extent = extent_of(item);
        if (is_held_by_another(pass, present_overlapping(pass->table, extent.begin, extent.end)) ||
            is_held_by_another(pass, holder_of_pointer(pass, item)))
            return true;
    }
    return false;
}

/* Returns with the table locked. */
static Pass begin_pass(Queue *queue, const Construct *construct)
{
    if (!queue->mapping)
        queue->mapping = allocate_zeroed(sizeof *queue->mapping);
    PresentTable *table = &queue->device->table;
    Pass pass = {.queue = queue, .table = table, .work = queue->mapping, .construct = construct};
    pthread_mutex_lock(&table->lock);
    pass.is_alone = queue->device->thread_count == 1;
    if (!pass.is_alone && queue->has_work) {
        /* Once a count has moved, another thread may free what the kernel still uses. */
        pthread_mutex_unlock(&table->lock);
        queue_wait(queue);
        pthread_mutex_lock(&table->lock);
    }
    while (!pass.is_alone && must_wait(&pass))
        pthread_cond_wait(&table->released, &table->lock);
    pass.number = ++table->constructs;
    return pass;
}

static void hold(const Pass *pass, Block *block)
{
    if (block->held_by)
        return;
    block->held_by = pass->queue;
    LIST_ADD(pass->work->held, block);
}

/* After a wait: frees the held blocks whose count is zero, and lets others at the rest, but for
 * those in this queue's scratch memory. */
static void release_held(Queue *queue)
{
    MappingWork *work = queue->mapping;
    PresentTable *table = &queue->device->table;
    if (!work->held.count)
        return;
    size_t kept = 0;
    pthread_mutex_lock(&table->lock);
    FOR_EACH (held, work->held) {
        Block *block = *held;
        if (block->count == 0) {
            observe_unmapped(queue, block);
            if (block->storage == STORAGE_POOL)
                pool_free(&queue->device->pool, block->allocation);
            present_remove(table, block);
        } else if (block->storage == STORAGE_SCRATCH) {
            work->held.items[kept++] = block;
        } else {
            block->held_by = NULL;
            block->is_as_sent = false;
        }
    }
    work->held.count = kept;
    pthread_cond_broadcast(&table->released);
    pthread_mutex_unlock(&table->lock);
}

/* The block that holds an extent, or NULL. An implicit one shrinks to the part that is present. */
static Block *find_block(const Pass *pass, Extent *extent)
{
    const Item *item = extent->item;
    if (item->size > PTRDIFF_MAX)
        report_fatal(pass->queue->site, "'%s' has a negative length", item_text(item));
    Block *block = present_overlapping(pass->table, extent->begin, extent->end);
    if (!block || block_contains(block, extent->begin, extent->end))
        return block;
    bool is_only_part =
        block->end >= extent->end || !present_overlapping(pass->table, block->end, extent->end);
    if (!(item->flags & OMPICC_MAP_IMPLICIT) || !is_only_part)
        conflict_stop_at_overlap(pass->queue, &(Span){extent->begin, extent->end, extent, extent},
                                 block);
    extent->begin = greater(extent->begin, block->begin);
    extent->end = lesser(extent->end, block->end);
    return block;
}

static void require_if_asked(const Pass *pass, const Item *item, const Block *block)
{
    if (block || !(item->flags & OMPICC_MAP_PRESENT) || pass->queue->device->shares_host_memory)
        return;
    report_fatal(pass->queue->site,
                 "'%s' has the 'present' modifier, but is not mapped on device %d", item_text(item),
                 pass->queue->device->number);
}

/* A count moves once for each construct, however many items lie in the block. */
static void move_count(const Pass *pass, Block *block, int step)
{
    if (block->count != COUNT_INFINITE && block->counted_by != pass->number)
        block->count += (uint64_t)step;
    block->counted_by = pass->number;
}

static void add_copy(const Pass *pass, Extent extent, const Block *block)
{
    if (is_empty(extent))
        return;
    transfer_add(pass->queue, (Piece){.host = (char *)extent.begin,
                                      .address = block_translate(block, extent.begin),
                                      .size = extent.end - extent.begin,
                                      .text = item_text(extent.item),
                                      .region = block,
                                      .gaps_are_unused = block->created_by == pass->number &&
                                                         !pass->queue->device->is_checked,
                                      .has_attachments = block->has_attachments});
}

static bool is_result(const Pass *pass, const Span *span)
{
    if (span->first != span->last)
        return false;
    for (uint64_t rest = pass->kernel->results; rest; rest &= rest - 1)
        if (pass->construct->captures[__builtin_ctzll(rest)].word == span->begin)
            return true;
    return false;
}

static OmpiccAddress take_scratch(const Pass *pass, const Span *span, size_t size)
{
    if (!pass->kernel)
        return 0;
    if (is_result(pass, span))
        return queue_take_scratch(pass->queue, size, OMPICC_MEMORY_HOST_VISIBLE);
    return pass->is_alone ? queue_take_scratch(pass->queue, size, OMPICC_MEMORY_DEVICE) : 0;
}

static Block *create_block(const Pass *pass, const Span *span)
{
    const Item *item = span->first->item;
    SpanLayout layout = span_layout(span);
    size_t size = round_up(layout.lead + (span->end - span->begin), layout.alignment);
    if (layout.alignment > POOL_ALIGNMENT)
        size += layout.alignment;

    Block contents = {.begin = span->begin,
                      .end = span->end,
                      .base = item->base ? (uintptr_t)item->base : span->begin,
                      .container = item->container,
                      .allocation = take_scratch(pass, span, size),
                      .storage = STORAGE_SCRATCH,
                      .created_by = pass->number,
                      .gaps = pass->kernel ? (Gaps){0} : span_gaps(span),
                      .is_as_sent = pass->kernel && !(pass->kernel->flags & OMPICC_LOADS_POINTERS),
                      .text = item_text(item),
                      .site = pass->queue->site};
    if (!contents.allocation) {
        contents.allocation = queue_allocate(pass->queue, size, contents.text);
        contents.storage = STORAGE_POOL;
    }
    contents.address = round_up(contents.allocation, layout.alignment) + layout.lead;
    Block *block = present_add(pass->table, &contents);
    if (pass->kernel && block->container)
        conflict_warn_of_siblings(pass->queue, block);
    hold(pass, block);
    observe_mapped(pass->queue, block);
    return block;
}

/* A data construct can do without what the compiler added to its items. */
static bool serves(const Pass *pass, const Block *block, const Span *span)
{
    if (block_contains(block, span->begin, span->end))
        return true;
    for (const Extent *extent = span->first; extent <= span->last; extent++)
        if (!(extent->item->flags & OMPICC_MAP_IMPLICIT) &&
            !block_contains(block, extent->begin, extent->end))
            return false;
    return !pass->kernel;
}

static void enter_span(const Pass *pass, const Span *span)
{
    Block *block = present_overlapping(pass->table, span->begin, span->end);
    if (block && !serves(pass, block, span))
        conflict_stop_at_overlap(pass->queue, span, block);
    if (block)
        observe_present(pass->queue, block, item_text(span->first->item));
    else if (!pass->queue->device->shares_host_memory)
        block = create_block(pass, span);
    if (block)
        move_count(pass, block, 1);
}

static void attach(const Pass *pass, const Item *item)
{
    Block *holder = holder_of_pointer(pass, item);
    Extent extent = extent_of(item);
    if (!holder && item->pointer && pass->kernel && !is_empty(extent) &&
        !pass->queue->device->shares_host_memory)
        conflict_warn_of_absent_pointer(pass->queue, pass->construct, item);
    if (!holder || !item->base)
        return;
    /* What the compiler adds must not redirect a pointer that is on the device already. */
    if (item->flags & OMPICC_MAP_IMPLICIT && is_empty(extent) && holder->created_by != pass->number)
        return;
    const Block *pointee = is_empty(extent)
                               ? present_matching(pass->table, extent.begin)
                               : present_overlapping(pass->table, extent.begin, extent.end);
    if (!pointee && !pass->queue->device->shares_host_memory)
        return;
    uintptr_t slot = (uintptr_t)item->pointer, base = (uintptr_t)item->base;
    observe_attached(pass->queue, holder, slot);
    if (present_attach(pass->table, holder, slot,
                       pointee ? block_translate(pointee, base) : base) ||
        (pointee && pointee->created_by == pass->number)) {
        hold(pass, holder);
        add_copy(pass, (Extent){slot, slot + sizeof(void *), item}, holder);
    }
}

static void enter_items(const Pass *pass, MappingKind kind)
{
    Spans *spans = &pass->work->spans;
    spans->extents.count = 0;
    FOR_EACH_ITEM (item, pass->construct) {
        Extent extent = extent_of(item);
        Block *block = find_block(pass, &extent);
        require_if_asked(pass, item, block);
        if (block && block->gaps.count && !is_empty(extent))
            conflict_warn_of_gap(pass->queue, &extent, block);
        if (!is_empty(extent))
            LIST_ADD(spans->extents, extent);
        else if (block && kind == MAPPING_STANDALONE)
            move_count(pass, block, 1);
    }
    spans_form(spans, pass->kernel != NULL);
    FOR_EACH (span, spans->spans)
        enter_span(pass, span);
    FOR_EACH_ITEM (item, pass->construct)
        attach(pass, item);
    FOR_EACH (extent, spans->extents) {
        unsigned flags = extent->item->flags;
        if (!(flags & OMPICC_MAP_TO))
            continue;
        const Block *block = present_overlapping(pass->table, extent->begin, extent->end);
        if (block && (block->created_by == pass->number || flags & OMPICC_MAP_ALWAYS))
            add_copy(pass, *extent, block);
    }
}

void mapping_enter(Queue *queue, const Construct *construct, MappingKind kind)
{
    Pass pass = begin_pass(queue, construct);
    enter_items(&pass, kind);
    pthread_mutex_unlock(&pass.table->lock);
    transfer_send(queue);
    queue_wait(queue);
    release_held(queue);
}

/* A section that the construct itself maps says best what its base stands for. */
static Block *block_for_capture(const PresentTable *table, const Construct *construct,
                                const Capture *capture)
{
    const Item *based = capture->item ? &construct->items[capture->item - 1] : NULL;
    for (size_t i = 0; !based && i < construct->item_count; i++)
        if ((uintptr_t)construct->items[i].base == capture->word)
            based = &construct->items[i];
    Extent extent = based ? extent_of(based) : (Extent){0};
    Block *block = based ? present_overlapping(table, extent.begin, extent.end) : NULL;
    return block ? block : present_matching(table, capture->word);
}

uint64_t mapping_translate(Device *device, const Construct *construct, uintptr_t host)
{
    pthread_mutex_lock(&device->table.lock);
    const Block *block = block_for_capture(&device->table, construct, &(Capture){.word = host});
    uint64_t address = block ? block_translate(block, host) : host;
    pthread_mutex_unlock(&device->table.lock);
    return address;
}

void mapping_enter_kernel(Queue *queue, const Construct *construct,
                          const struct ompicc_traits *traits, Argument *arguments)
{
    Pass pass = begin_pass(queue, construct);
    pass.kernel = traits;
    enter_items(&pass, MAPPING_STRUCTURED);
    for (unsigned i = 0; i < construct->capture_count; i++) {
        const Capture *capture = &construct->captures[i];
        bool is_host_address = capture->word && (capture->kind == OMPICC_CAPTURE_POINTER ||
                                                 capture->kind == OMPICC_CAPTURE_MAPPED);
        Block *block = is_host_address ? block_for_capture(pass.table, construct, capture) : NULL;
        arguments[i] = (Argument){.word = capture->word};
        if (!block)
            continue;
        arguments[i] = (Argument){block_translate(block, capture->word), block->allocation,
                                  block->address, block_translate(block, block->end)};
        if (i >= MASK_BITS || (traits->written | traits->results) >> i & 1) {
            block->is_as_sent = false;
            observe_written(queue, block);
        }
    }
    pthread_mutex_unlock(&pass.table->lock);
}

void mapping_send(Queue *queue)
{
    transfer_send(queue);
    if (queue->device->thread_count == 1)
        return;
    FOR_EACH (held, queue->mapping->held) {
        if ((*held)->storage != STORAGE_SCRATCH) {
            queue_wait(queue);
            release_held(queue);
            return;
        }
    }
}

static void count_down(const Pass *pass, const Item *item, MappingKind kind)
{
    Extent extent = extent_of(item);
    Block *block = find_block(pass, &extent);
    if (kind == MAPPING_STANDALONE)
        require_if_asked(pass, item, block);
    if (!block && !is_empty(extent) && item->flags & OMPICC_MAP_FROM)
        observe_absent_result(pass->queue, item_text(item));
    if (!block || (is_empty(extent) && kind == MAPPING_STRUCTURED))
        return;
    move_count(pass, block, -1);
    if (item->flags & OMPICC_MAP_DELETE && block->count != COUNT_INFINITE)
        block->count = 0;
    if (block->count == 0 || pass->queue->has_work)
        hold(pass, block);
}

void mapping_exit(Queue *queue, const Construct *construct, MappingKind kind)
{
    Pass pass = begin_pass(queue, construct);
    FOR_EACH_ITEM (item, construct)
        count_down(&pass, item, kind);
    FOR_EACH_ITEM (item, construct) {
        Extent extent = extent_of(item);
        const Block *block = item->flags & OMPICC_MAP_FROM ? find_block(&pass, &extent) : NULL;
        if (!block || (block->is_as_sent && item->flags & OMPICC_MAP_TO))
            continue;
        if (block->count == 0 || item->flags & OMPICC_MAP_ALWAYS)
            add_copy(&pass, extent, block);
    }
    pthread_mutex_unlock(&pass.table->lock);
    transfer_receive(queue);
    release_held(queue);
}

static void gather_motion(Queue *queue, const Construct *construct, unsigned direction)
{
    Pass pass = begin_pass(queue, construct);
    FOR_EACH_ITEM (item, construct) {
        Extent extent = extent_of(item);
        const Block *block = find_block(&pass, &extent);
        require_if_asked(&pass, item, block);
        if (block && item->flags & direction)
            add_copy(&pass, extent, block);
    }
    pthread_mutex_unlock(&pass.table->lock);
}

void mapping_update(Queue *queue, const Construct *construct)
{
    gather_motion(queue, construct, OMPICC_MAP_TO);
    transfer_send(queue);
    gather_motion(queue, construct, OMPICC_MAP_FROM);
    transfer_receive(queue);
}
