/* malloc and its kin, for a million threads at once.
 *
 * Sizes are rounded up to one of four classes for each power of two. A new block is cut from the
 * heap with one atomic addition, and a freed one joins a list of its class. Each class has many
 * lists, chosen by thread, so that threads seldom meet. No thread ever waits for another, which on
 * a GPU could wait for ever. Blocks are neither split nor merged.
 *
 * Places in the heap are counted in units of 16 bytes, so that a list's head can hold one next to a
 * count of its changes: a thread that was overtaken between two steps always notices. */

typedef unsigned long size_t;

enum { UNIT = 16, CLASSES = 124, LISTS = 64 };

/* The first 64 KiB of the heap, which start as zero. */
typedef struct {
    unsigned long heads[LISTS][CLASSES];
    unsigned long used_units;
    unsigned long unused;
} Heap;

/* The unit before the bytes that the user has. */
typedef struct {
    unsigned next;     /* In its list, while it is free. */
    unsigned class;    /* Of the whole block. */
    unsigned position; /* Of this header. */
    unsigned start;    /* Of the block: less than `position` if the bytes had to be aligned. */
} Header;

unsigned ompicc_atomic_load32(unsigned *word);
void ompicc_atomic_store32(unsigned *word, unsigned value);
unsigned long ompicc_atomic_load64(unsigned long *word);
unsigned long ompicc_atomic_add64(unsigned long *word, unsigned long amount);
unsigned long ompicc_atomic_compare_swap64(unsigned long *word, unsigned long expected,
                                           unsigned long desired);
void ompicc_fence(void);
int ompicc_leading_zeros64(unsigned long word);
unsigned ompicc_group_id(int dimension);
unsigned ompicc_local_id(int dimension);
unsigned ompicc_local_size(int dimension);
void *ompicc_global_pointer(unsigned long address);
void *ompicc_heap(void);
unsigned long ompicc_heap_size(void);
void ompicc_heap_exhausted(unsigned long size);
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);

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

/* Replaces the first block of a list whose head was `*seen`, or else sees the head anew. */
static _Bool replace_first(unsigned long *head, unsigned long *seen, unsigned first)
{
    unsigned long expected = *seen;
    *seen = ompicc_atomic_compare_swap64(head, expected, ((expected >> 32) + 1) << 32 | first);
    return *seen == expected;
}

/* These return the position of a block, or 0. */
static unsigned take_from_list(Heap *heap, unsigned list, unsigned class)
{
    unsigned long *head = &heap->heads[list][class], seen = ompicc_atomic_load64(head);
    while ((unsigned)seen != 0) {
        unsigned first = (unsigned)seen;
        ompicc_fence();
        if (replace_first(head, &seen, ompicc_atomic_load32(&header_at(heap, first)->next)))
            return first;
    }
    return 0;
}

static unsigned take_new(Heap *heap, unsigned class)
{
    unsigned long units = units_of(class), room = (ompicc_heap_size() - sizeof(Heap)) / UNIT;
    if (ompicc_atomic_load64(&heap->used_units) + units > room)
        return 0;
    unsigned long before = ompicc_atomic_add64(&heap->used_units, units);
    if (before + units > room)
        return 0;
    unsigned position = (unsigned)(sizeof(Heap) / UNIT + before);
    *header_at(heap, position) = (Header){0, class, position, position};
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

void *malloc(size_t size)
{
    Heap *heap = ompicc_heap();
    unsigned position = 0;
    if (size < ompicc_heap_size() && ompicc_heap_size() > sizeof(Heap))
        position = take(heap, class_of((size + UNIT - 1) / UNIT + 1));
    if (!position)
        ompicc_heap_exhausted(size);
    return header_at(heap, position + 1);
}

void free(void *bytes)
{
    if (!bytes)
        return;
    Header *header = (Header *)ompicc_global_pointer((size_t)bytes) - 1;
    Heap *heap = (Heap *)(header - header->position);
    unsigned start = header->start;
    unsigned long *head = &heap->heads[own_list()][header->class],
                  seen = ompicc_atomic_load64(head);
    do {
        ompicc_atomic_store32(&header_at(heap, start)->next, (unsigned)seen);
        ompicc_fence();
    } while (!replace_first(head, &seen, start));
}

void *calloc(size_t count, size_t size)
{
    size_t total = size != 0 && count > (size_t)-1 / size ? (size_t)-1 : count * size;
    return memset(malloc(total), 0, total);
}

void *realloc(void *bytes, size_t size)
{
    size_t capacity = 0;
    if (bytes) {
        const Header *header = (Header *)bytes - 1;
        capacity = (header->start + units_of(header->class) - header->position - 1) * UNIT;
        if (size != 0 && size <= capacity)
            return bytes;
    }
    void *moved = size != 0 || !bytes ? memcpy(malloc(size), bytes, capacity) : 0;
    free(bytes);
    return moved;
}

void *aligned_alloc(size_t alignment, size_t size)
{
    if (alignment == 0 || (alignment & (alignment - 1)) != 0)
        return 0;
    Header *bytes = malloc(size + alignment < size ? (size_t)-1 : size + alignment);
    unsigned skipped = (unsigned)((-(size_t)bytes & (alignment - 1)) / UNIT);
    if (skipped != 0)
        bytes[skipped - 1] =
            (Header){0, bytes[-1].class, bytes[-1].position + skipped, bytes[-1].start};
    return bytes + skipped;
}

int posix_memalign(void **bytes, size_t alignment, size_t size)
{
    enum { INVALID_ARGUMENT = 22 };
    void *block = alignment % sizeof(void *) == 0 ? aligned_alloc(alignment, size) : 0;
    if (!block)
        return INVALID_ARGUMENT;
    *bytes = block;
    return 0;
}
