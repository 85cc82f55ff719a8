/* The allocators. All take from the device's heap; a handle holds only its alignment, and whether a
 * failure stops the program. */

void *malloc(unsigned long size);
void free(void *memory);
void *memset(void *to, int byte, unsigned long size);
void *memcpy(void *to, const void *from, unsigned long size);
void ompicc_fail(const char *message);

enum {
    DEFAULT_ALLOCATOR = 1,
    PREDEFINED_ALLOCATORS = 256, /* Handles above this are it plus an alignment. */
    ALIGNMENT_TRAIT = 2,
    FALLBACK_TRAIT = 5,
    ABORT_FALLBACK = 13,
    LEAST_ALIGNMENT = 16,
};

static const unsigned long ABORTS = 1UL << 63;

struct ompicc_trait {
    int key;
    unsigned long value;
};

/* Stands just before the memory. */
struct ompicc_allocation {
    void *block;
    unsigned long size;
};

_Thread_local unsigned long ompicc_default_allocator;

unsigned long omp_init_allocator(unsigned long space, int count, const struct ompicc_trait *traits)
{
    (void)space;
    unsigned long alignment = 1, aborts = 0;
    for (int i = 0; i < count; i++) {
        /* The caller wrote them as another struct, which a device's compiler takes to be elsewhere.
         */
        struct ompicc_trait trait;
        memcpy(&trait, &traits[i], sizeof trait);
        if (trait.key == ALIGNMENT_TRAIT && trait.value != -1UL)
            alignment = trait.value;
        if (trait.key == FALLBACK_TRAIT && trait.value == ABORT_FALLBACK)
            aborts = ABORTS;
    }
    return (PREDEFINED_ALLOCATORS + alignment) | aborts;
}

void omp_destroy_allocator(unsigned long allocator)
{
    (void)allocator;
}

void omp_set_default_allocator(unsigned long allocator)
{
    ompicc_default_allocator = allocator;
}

unsigned long omp_get_default_allocator(void)
{
    return ompicc_default_allocator ? ompicc_default_allocator : DEFAULT_ALLOCATOR;
}

void *omp_aligned_alloc(unsigned long alignment, unsigned long size, unsigned long allocator)
{
    if (!allocator)
        allocator = omp_get_default_allocator();
    if ((allocator & ~ABORTS) > PREDEFINED_ALLOCATORS + alignment)
        alignment = (allocator & ~ABORTS) - PREDEFINED_ALLOCATORS;
    if (alignment < LEAST_ALIGNMENT)
        alignment = LEAST_ALIGNMENT;
    char *block = size && size + alignment > size ? malloc(size + alignment) : 0;
    if (!block && size && allocator & ABORTS)
        ompicc_fail("an allocator with 'abort_fb' found the heap full; raise OMPICC_HEAP_SIZE");
    if (!block)
        return 0;
    char *memory = block + (alignment - (unsigned long)block % alignment);
    struct ompicc_allocation *allocation = (struct ompicc_allocation *)memory - 1;
    allocation->block = block;
    allocation->size = size;
    return memory;
}

void *omp_alloc(unsigned long size, unsigned long allocator)
{
    return omp_aligned_alloc(1, size, allocator);
}

void *omp_aligned_calloc(unsigned long alignment, unsigned long count, unsigned long size,
                         unsigned long allocator)
{
    void *memory =
        size && count <= -1UL / size ? omp_aligned_alloc(alignment, count * size, allocator) : 0;
    return memory ? memset(memory, 0, count * size) : 0;
}

void *omp_calloc(unsigned long count, unsigned long size, unsigned long allocator)
{
    return omp_aligned_calloc(1, count, size, allocator);
}

void omp_free(void *memory, unsigned long allocator)
{
    (void)allocator;
    if (memory)
        free(((struct ompicc_allocation *)memory - 1)->block);
}

void *omp_realloc(void *memory, unsigned long size, unsigned long allocator,
                  unsigned long old_allocator)
{
    void *moved = omp_alloc(size, allocator);
    if (memory && moved) {
        unsigned long old_size = ((struct ompicc_allocation *)memory - 1)->size;
        memcpy(moved, memory, old_size < size ? old_size : size);
    }
    if (moved || !size)
        omp_free(memory, old_allocator);
    return moved;
}
