/* malloc and its kin, for a million threads at once.
 *
 * Sizes are rounded up to one of four classes for each power of two. A new block is cut from the
 * heap with one atomic addition, and a freed one joins a list of its class. Each class has many
 * lists, chosen by thread, so that threads seldom meet. No thread ever waits for another, which on
 * a GPU could wait for ever. Blocks are neither split nor merged, but the host makes the heap
 * new when a kernel leaves it empty; see runtime/launch/heap.h.
 *
 * Only 32-bit atomics are used, which every device has. Places are counted in units of 16 bytes,
 * and the bits of a list's head that a place does not need count the list's changes, so that a
 * thread that was overtaken between two steps notices. Should that count ever come full circle,
 * some free blocks are lost but none is given out twice: a block belongs to whoever clears its own
 * flag. */

typedef unsigned long size_t;

enum { UNIT = 16, CLASSES = 124, LISTS = 64, FORWARDS = CLASSES, MOST_UNITS = 0x7fffffff };
/* Threads may all add this many units to the count at once, and it does not wrap round. */
enum { SMALL_UNITS = 1024 };

/* The start of the heap, which is zero at first. */
typedef struct {
    _Alignas(UNIT) unsigned used_units;
    _Alignas(UNIT) unsigned live_counts[LISTS]; /* Their sum is the number of blocks in use. */
    unsigned heads[LISTS][CLASSES];
} Heap;

/* The unit before the bytes that the user has. If those had to be moved up for their alignment, the
 * class is FORWARDS and `next` is the block's own header. */
typedef struct {
    unsigned next; /* In its list, while it is free. */
    unsigned class, position, is_free;
} Header;

unsigned ompicc_atomic_load32(unsigned *word);
void ompicc_atomic_store32(unsigned *word, unsigned value);
unsigned ompicc_atomic_swap32(unsigned *word, unsigned value);
unsigned ompicc_atomic_add32(unsigned *word, unsigned amount);
unsigned ompicc_atomic_compare_swap32(unsigned *word, unsigned expected, unsigned desired);
void ompicc_fence(void);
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

/* These return the position of a block, or 0. */
static unsigned take_from_list(Heap *heap, unsigned list, unsigned class)
{
    unsigned *head = &heap->heads[list][class], seen = ompicc_atomic_load32(head);
    while ((seen & position_mask()) != 0) {
        unsigned first = seen & position_mask();
        Header *header = header_at(heap, first);
        ompicc_fence();
        if (replace_first(head, &seen, ompicc_atomic_load32(&header->next)))
            return ompicc_atomic_swap32(&header->is_free, 0) ? first : 0;
    }
    return 0;
}

static unsigned take_new(Heap *heap, unsigned class)
{
    unsigned long units = units_of(class), room = total_units() - sizeof(Heap) / UNIT;
    unsigned before = ompicc_atomic_load32(&heap->used_units);
    if (units <= SMALL_UNITS && before + units <= room)
        before = ompicc_atomic_add32(&heap->used_units, (unsigned)units);
    for (unsigned tried = ~before;
         units > SMALL_UNITS && before + units <= room && tried != before;) {
        tried = before;
        before = ompicc_atomic_compare_swap32(&heap->used_units, tried, tried + (unsigned)units);
    }
    if (before + units > room)
        return 0;
    unsigned position = sizeof(Heap) / UNIT + before;
    *header_at(heap, position) = (Header){0, class, position, 0};
    return position;
}

/* Tries the thread's own list, then new memory, then all lists of this class and of larger ones. */
static unsigned take(Heap *heap, unsigned class)
{
    unsigned own = own_list(), position = 0;
    for (unsigned attempt = 0; !position && class + attempt / LISTS < CLASSES; attempt++) {
        position = take_from_list(heap, (own + attempt) % LISTS, class + attempt / LISTS);
        if (!position && attempt == 0)
            position = take_new(heap, class);
    }
    return position;
}

/* Says which bytes of a block are the user's. The next block's header is never among them. */
static void *give_out(const Header *block, void *bytes, size_t size)
{
    ompicc_fence_block((size_t)block, (size_t)(block + units_of(block->class) + 1), (size_t)bytes,
                       (size_t)bytes + size);
    return bytes;
}

void *malloc(size_t size)
{
    Heap *heap = ompicc_heap();
    unsigned position = 0;
    if (size / UNIT < total_units() && ompicc_heap_size() > sizeof(Heap))
        position = take(heap, class_of((size + UNIT - 1) / UNIT + 1));
    if (!position) {
        ompicc_heap_exhausted(size);
        return 0;
    }
    ompicc_atomic_add32(&heap->live_counts[own_list()], 1);
    return give_out(header_at(heap, position), header_at(heap, position + 1), size);
}

static Header *block_of(void *bytes)
{
    Header *header = (Header *)ompicc_global_pointer((size_t)bytes) - 1;
    return header->class == FORWARDS ? header - (header->position - header->next) : header;
}

void free(void *bytes)
{
    if (!bytes)
        return;
    Header *block = block_of(bytes);
    ompicc_fence();
    if (ompicc_atomic_swap32(&block->is_free, 1))
        ompicc_fail("'free' was called twice for one block");
    ompicc_fence_block((size_t)(block + 1), (size_t)(block + units_of(block->class)), 0, 0);
    Heap *heap = ompicc_heap();
    ompicc_atomic_add32(&heap->live_counts[own_list()], -1U);
    unsigned *head = &heap->heads[own_list()][block->class];
    unsigned seen = ompicc_atomic_load32(head);
    do {
        ompicc_atomic_store32(&block->next, seen & position_mask());
        ompicc_fence();
    } while (!replace_first(head, &seen, block->position));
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
        const Header *block = block_of(bytes);
        capacity = (size_t)(block + units_of(block->class)) - (size_t)bytes;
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
    if (skipped != 0)
        bytes[skipped - 1] =
            (Header){bytes[-1].position, FORWARDS, bytes[-1].position + skipped, 0};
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
