/* malloc and its kin, for a million threads at once.
 *
 * Blocks lie end to end, each after a header. A new one is cut from the top of an extent of free
 * memory, with one atomic addition; at first the whole heap is one extent. A freed block joins a
 * list of its size class. Each class has many lists, chosen by thread, so that threads seldom meet.
 *
 * A thread that finds no block merges the heap: it closes it to the others, walks all headers, and
 * makes each run of free blocks an extent. Only then does a thread wait, and only in `malloc`. The
 * lanes of a GPU may run in lock step, so each turn of the waiting loop gives back all that it
 * took.
 *
 * Only 32-bit atomics are used, which every device has. Places are counted in units of 16 bytes,
 * and the bits of a list's head that a place does not need count the list's changes, so that a
 * thread that was overtaken between two steps notices. Should that count ever come full circle,
 * some free blocks are lost until the next merge but none is given out twice: a block belongs to
 * whoever clears its own flag. */

typedef unsigned long size_t;

enum { UNIT = 16, CLASSES = 124, LISTS = 64, MOST_UNITS = 0x7fffffff };
/* Blocks up to this size are rounded up to their class. Threads may all subtract it from an
 * extent's room at once, and that does not wrap round. */
enum { SMALL_UNITS = 1024 };
/* A request takes a freed block of this many classes, which is less than twice its size. */
enum { CLASSES_TRIED = 4 };
enum { LONGEST_PAUSE = 64 };

static const unsigned FREE = 0x80000000, CLOSED = 0x80000000;

/* The unit before the bytes that the user has. If those had to be moved up for their alignment,
 * `units` is zero and `next` is the distance back to the block's own header. */
typedef struct {
    unsigned next;  /* In its list, while it is free. */
    unsigned units; /* With the header, and with FREE. */
    /* Until the next merge, these stay with an extent's header even when that becomes a block's. */
    unsigned room; /* The units that are not yet cut off. As an `int`, it may fall below zero. */
    unsigned next_extent;
} Header;

/* runtime/device/heap.h sets it up. */
typedef struct {
    unsigned heads[LISTS][CLASSES];
    unsigned cursors[CLASSES]; /* The first extent that may serve each class, or 0 for `first`. */
    unsigned merge_steps;      /* One as a merge begins, and one as it ends. */
    unsigned too_many_units;   /* The last merge left no extent of this size. 0 before it. */
    unsigned has_freed;        /* Since the last merge. */
    unsigned unused;
    unsigned users[LISTS];      /* The threads that are at the lists and extents, with CLOSED. */
    unsigned live_units[LISTS]; /* Their sum is what is in use. */
    Header first;
} Heap;

enum { FIRST = sizeof(Heap) / UNIT - 1 };

unsigned ompicc_atomic_load32(unsigned *word);
void ompicc_atomic_store32(unsigned *word, unsigned value);
unsigned ompicc_atomic_swap32(unsigned *word, unsigned value);
unsigned ompicc_atomic_add32(unsigned *word, unsigned amount);
unsigned ompicc_atomic_compare_swap32(unsigned *word, unsigned expected, unsigned desired);
unsigned ompicc_atomic_and32(unsigned *word, unsigned bits);
unsigned ompicc_atomic_or32(unsigned *word, unsigned bits);
void ompicc_fence(void);
void ompicc_pause(void);
unsigned ompicc_unknown_zero(void);
int ompicc_leading_zeros64(unsigned long word);
unsigned ompicc_group_id(int dimension);
unsigned ompicc_local_id(int dimension);
unsigned ompicc_local_size(int dimension);
void *ompicc_global_pointer(unsigned long address);
void *ompicc_heap(void);
unsigned long ompicc_heap_size(void);
void ompicc_heap_exhausted(unsigned long size);
void ompicc_fail(const char *message);
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);

/* Does nothing but under OMPICC_CHECK, where it is ompicc_check_fence of ompicc/image.h. */
void ompicc_fence_block(size_t begin, size_t end, size_t object, size_t object_end)
{
    (void)begin, (void)end, (void)object, (void)object_end;
}

static unsigned class_of(unsigned long units)
{
    if (units <= 8)
        return (unsigned)units - 1;
    int shift = 61 - ompicc_leading_zeros64(units - 1);
    return 4 * (unsigned)shift + (unsigned)((units - 1) >> shift);
}

static unsigned long units_of(unsigned class)
{
    return class < 8 ? class + 1 : (class % 4 + 5UL) << (class / 4 - 1);
}

static Header *header_at(Heap *heap, unsigned position)
{
    return (Header *)heap + position;
}

static unsigned own_list(void)
{
    unsigned group = ompicc_group_id(0) + 7 * ompicc_group_id(1) + 13 * ompicc_group_id(2);
    unsigned thread = ompicc_local_id(0) + ompicc_local_size(0) * ompicc_local_id(1);
    return (group * ompicc_local_size(0) + thread) % LISTS;
}

static unsigned total_units(void)
{
    unsigned long units = ompicc_heap_size() / UNIT;
    return units < MOST_UNITS ? (unsigned)units : MOST_UNITS;
}

/* The bits of a head that hold a position. */
static unsigned position_mask(void)
{
    return (unsigned)(~0UL >> ompicc_leading_zeros64(total_units() - 1));
}

/* Replaces the first block of a list whose head was `*seen`, or else sees the head anew. */
static _Bool replace_first(unsigned *head, unsigned *seen, unsigned first)
{
    unsigned expected = *seen;
    *seen = ompicc_atomic_compare_swap32(head, expected, (expected | position_mask()) + 1 + first);
    return *seen == expected;
}

/* Headers change hands between threads, so they are never read from a thread's nearest cache. */
static unsigned block_units(Header *header)
{
    return ompicc_atomic_load32(&header->units) & ~FREE;
}

/* Taking a block ------------------------------------------------------------------------------- */

/* These return the position of a block, or 0. */
static unsigned take_from_list(Heap *heap, unsigned *head, unsigned units)
{
    unsigned seen = ompicc_atomic_load32(head);
    while ((seen & position_mask()) != 0) {
        unsigned first = seen & position_mask();
        Header *header = header_at(heap, first);
        ompicc_fence();
        if (block_units(header) < units)
            return 0;
        if (replace_first(head, &seen, ompicc_atomic_load32(&header->next)))
            return ompicc_atomic_and32(&header->units, ~FREE) & FREE ? first : 0;
    }
    return 0;
}

static unsigned take_from_extent(Heap *heap, unsigned extent, unsigned units)
{
    Header *header = header_at(heap, extent);
    int room = (int)ompicc_atomic_load32(&header->room), wanted = (int)units;
    if (units <= SMALL_UNITS && room >= wanted) {
        room = (int)ompicc_atomic_add32(&header->room, -units);
        /* Others came between. What is left is a free block, for the next merge. */
        if (room > 0 && room < wanted)
            ompicc_atomic_store32(&header->units, (unsigned)room | FREE);
    }
    for (int tried = ~room; units > SMALL_UNITS && room >= wanted && tried != room;) {
        tried = room;
        room = (int)ompicc_atomic_compare_swap32(&header->room, (unsigned)tried,
                                                 (unsigned)(tried - wanted));
    }
    if (room < wanted)
        return 0;
    unsigned position = extent + (unsigned)room - units;
    if (position != extent)
        ompicc_atomic_store32(&header_at(heap, position)->room, 0);
    ompicc_atomic_store32(&header_at(heap, position)->units, units);
    return position;
}

static unsigned take_new(Heap *heap, unsigned units)
{
    unsigned *cursor = &heap->cursors[class_of(units)], start = ompicc_atomic_load32(cursor);
    unsigned extent = start != 0 ? start : FIRST, position;
    while (!(position = take_from_extent(heap, extent, units))) {
        unsigned next = ompicc_atomic_load32(&header_at(heap, extent)->next_extent);
        if (next == 0)
            break;
        extent = next;
    }
    if (extent != start)
        ompicc_atomic_compare_swap32(cursor, start, extent);
    return position;
}

/* Tries the thread's own list, then the extents, then all lists of this class and the next few. */
static unsigned take(Heap *heap, unsigned units)
{
    unsigned own = own_list(), class = class_of(units), position = 0;
    unsigned classes = CLASSES - class < CLASSES_TRIED ? CLASSES - class : CLASSES_TRIED;
    for (unsigned attempt = 0; !position && attempt < classes * LISTS; attempt++) {
        unsigned *head = &heap->heads[(own + attempt) % LISTS][class + attempt / LISTS];
        position = take_from_list(heap, head, units);
        if (!position && attempt == 0)
            position = take_new(heap, units);
    }
    if (position)
        ompicc_atomic_add32(&heap->live_units[own], block_units(header_at(heap, position)));
    return position;
}

/* Merging -------------------------------------------------------------------------------------- */

/* Between these two no merge runs. The first fails while the heap is closed. Both are fences. */
static _Bool enter(Heap *heap)
{
    unsigned *users = &heap->users[own_list()];
    _Bool is_open = !(ompicc_atomic_load32(users) & CLOSED);
    if (is_open && ompicc_atomic_add32(users, 1) & CLOSED) {
        ompicc_atomic_add32(users, -1U);
        is_open = 0;
    }
    ompicc_fence();
    return is_open;
}

static void leave(Heap *heap)
{
    ompicc_fence();
    ompicc_atomic_add32(&heap->users[own_list()], -1U);
}

static void close_heap(Heap *heap)
{
    for (unsigned list = 0; list < LISTS; list++)
        ompicc_atomic_or32(&heap->users[list], CLOSED);
    for (unsigned list = 0; list < LISTS; list++)
        while (ompicc_atomic_load32(&heap->users[list]) != CLOSED)
            ompicc_pause();
    ompicc_atomic_swap32(&heap->has_freed, 0);
    ompicc_fence();
}

static void open_heap(Heap *heap)
{
    ompicc_fence();
    for (unsigned list = 0; list < LISTS; list++)
        ompicc_atomic_and32(&heap->users[list], ~CLOSED);
}

/* Makes an extent of each run of free blocks, and returns the size of the longest. The first header
 * starts their chain even if it is in use. */
static unsigned join_free_blocks(Heap *heap)
{
    unsigned last_extent = FIRST, run = 0, longest = 0, end = total_units();
    for (unsigned position = FIRST, units; position <= end; position += units) {
        Header *header = header_at(heap, position < end ? position : FIRST);
        int room = (int)ompicc_atomic_load32(&header->room);
        unsigned word = room > 0 ? (unsigned)room | FREE : ompicc_atomic_load32(&header->units);
        units = word & ~FREE;
        if (units == 0 || (position < end && units > end - position))
            ompicc_fail("the device's heap is damaged; was a block written past its end?");
        if (position < end && word & FREE) {
            run += units;
        } else if (run != 0) {
            Header *extent = header_at(heap, position - run);
            ompicc_atomic_store32(&extent->room, run);
            ompicc_atomic_store32(&header_at(heap, last_extent)->next_extent, position - run);
            last_extent = position - run;
            longest = run > longest ? run : longest;
            run = 0;
        }
    }
    ompicc_atomic_store32(&header_at(heap, last_extent)->next_extent, 0);
    return longest;
}

/* Returns a size that no extent exceeds. If all free memory is too little, the walk is spared. */
static unsigned merge(Heap *heap, unsigned wanted_units)
{
    unsigned free_units = total_units() - FIRST;
    for (unsigned list = 0; list < LISTS; list++)
        free_units -= ompicc_atomic_load32(&heap->live_units[list]);
    if (free_units < wanted_units)
        return free_units;
    for (unsigned class = 0; class < CLASSES; class ++) {
        ompicc_atomic_store32(&heap->cursors[class], 0);
        for (unsigned list = 0; list < LISTS; list++)
            ompicc_atomic_store32(&heap->heads[list][class], 0);
    }
    return join_free_blocks(heap);
}

/* Whether the last merge shows that a request cannot be met. It does if nothing has been freed
 * since, or if it began after the request, at which there had been `first_steps`. */
static _Bool is_refused(Heap *heap, unsigned units, unsigned first_steps, unsigned steps)
{
    unsigned too_many = ompicc_atomic_load32(&heap->too_many_units);
    return too_many != 0 && units >= too_many &&
           (steps - first_steps >= 2 + first_steps % 2 || !ompicc_atomic_load32(&heap->has_freed));
}

/* A compiler that knew when the loop ends would move the last steps out of it, behind the lanes
 * that wait for them. */
static unsigned take_or_merge(Heap *heap, unsigned units)
{
    unsigned unknown = ompicc_unknown_zero();
    unsigned first_steps = ompicc_atomic_load32(&heap->merge_steps), position = 0, pauses = 1;
    for (_Bool is_decided = 0; !is_decided;) {
        unsigned steps = 1;
        if (enter(heap)) {
            steps = ompicc_atomic_load32(&heap->merge_steps);
            position = take(heap, units);
            is_decided = (position || is_refused(heap, units, first_steps, steps)) != unknown;
            leave(heap);
        }
        if (!is_decided && steps % 2 == 0 &&
            ompicc_atomic_compare_swap32(&heap->merge_steps, steps, steps + 1) == steps) {
            close_heap(heap);
            ompicc_atomic_store32(&heap->too_many_units, merge(heap, units) + 1);
            position = take(heap, units);
            open_heap(heap);
            ompicc_atomic_add32(&heap->merge_steps, 1);
            is_decided = !unknown;
        }
        for (unsigned i = 0; !is_decided && i < pauses; i++)
            ompicc_pause();
        pauses = pauses < LONGEST_PAUSE ? 2 * pauses : pauses;
    }
    return position;
}

/* The C library -------------------------------------------------------------------------------- */

/* Says which bytes of a block are the user's. */
static void *give_out(Header *block, void *bytes, size_t size)
{
    ompicc_fence_block((size_t)block, (size_t)(block + block_units(block) + 1), (size_t)bytes,
                       (size_t)bytes + size);
    return bytes;
}

void *malloc(size_t size)
{
    Heap *heap = ompicc_heap();
    unsigned position = 0;
    if (size <= (size_t)(total_units() - FIRST - 1) * UNIT) {
        unsigned long units = (size + UNIT - 1) / UNIT + 1;
        units = units <= SMALL_UNITS ? units_of(class_of(units)) : units;
        position = take_or_merge(heap, (unsigned)units);
    }
    if (!position) {
        ompicc_heap_exhausted(size);
        return 0;
    }
    return give_out(header_at(heap, position), header_at(heap, position + 1), size);
}

static Header *block_of(void *bytes)
{
    Header *header = (Header *)ompicc_global_pointer((size_t)bytes) - 1;
    return block_units(header) == 0 ? header - ompicc_atomic_load32(&header->next) : header;
}

static void add_to_list(Heap *heap, Header *block, unsigned units)
{
    unsigned *head = &heap->heads[own_list()][class_of(units)], seen = ompicc_atomic_load32(head);
    do {
        ompicc_atomic_store32(&block->next, seen & position_mask());
        ompicc_fence();
    } while (!replace_first(head, &seen, (unsigned)(block - (Header *)heap)));
}

/* While the heap is closed a block is only flagged, and this merge or the next finds it. */
void free(void *bytes)
{
    if (!bytes)
        return;
    Heap *heap = ompicc_heap();
    Header *block = block_of(bytes);
    unsigned units = block_units(block);
    ompicc_fence_block((size_t)(block + 1), (size_t)(block + units), 0, 0);
    _Bool is_open = enter(heap);
    _Bool was_free = (ompicc_atomic_or32(&block->units, FREE) & FREE) != 0;
    ompicc_atomic_add32(&heap->live_units[own_list()], -units);
    if (is_open && !was_free)
        add_to_list(heap, block, units);
    if (!is_open)
        ompicc_fence();
    if (!is_open || !ompicc_atomic_load32(&heap->has_freed))
        ompicc_atomic_store32(&heap->has_freed, 1);
    if (is_open)
        leave(heap);
    if (was_free)
        ompicc_fail("'free' was called twice for one block");
}

void *calloc(size_t count, size_t size)
{
    size_t total = size != 0 && count > (size_t)-1 / size ? (size_t)-1 : count * size;
    void *bytes = malloc(total);
    return bytes ? memset(bytes, 0, total) : 0;
}

void *realloc(void *bytes, size_t size)
{
    size_t capacity = 0;
    if (bytes) {
        Header *block = block_of(bytes);
        capacity = (size_t)(block + block_units(block)) - (size_t)bytes;
        if (size != 0 && size <= capacity)
            return give_out(block, bytes, size);
    }
    void *moved = size != 0 || !bytes ? malloc(size) : 0;
    if (moved)
        memcpy(moved, bytes, capacity);
    if (moved || size == 0)
        free(bytes);
    return moved;
}

void *aligned_alloc(size_t alignment, size_t size)
{
    if (alignment == 0 || (alignment & (alignment - 1)) != 0)
        return 0;
    Header *bytes = malloc(size + alignment < size ? (size_t)-1 : size + alignment);
    if (!bytes)
        return 0;
    unsigned skipped = (unsigned)((-(size_t)bytes & (alignment - 1)) / UNIT);
    if (skipped != 0) {
        ompicc_atomic_store32(&bytes[skipped - 1].next, skipped);
        ompicc_atomic_store32(&bytes[skipped - 1].units, 0);
    }
    return give_out(bytes - 1, bytes + skipped, size);
}

int posix_memalign(void **bytes, size_t alignment, size_t size)
{
    enum { NO_MEMORY = 12, INVALID_ARGUMENT = 22 };
    if (alignment < sizeof(void *) || (alignment & (alignment - 1)) != 0)
        return INVALID_ARGUMENT;
    void *block = aligned_alloc(alignment, size);
    if (!block)
        return NO_MEMORY;
    *bytes = block;
    return 0;
}
