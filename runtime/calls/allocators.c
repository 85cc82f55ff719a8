/* omp_init_allocator with the traits of OpenMP 6.0. The host's library does the allocating, and
 * refuses or stops at a trait that it does not know, so those are settled here. */
#include "calls/routines.h"
#include "device/device.h"

#include <stdlib.h>

enum {
    TRAIT_ACCESS = 3,
    TRAIT_PINNED = 7,
    TRAIT_PIN_DEVICE = 9,
    TRAIT_PREFERRED_DEVICE,
    TRAIT_DEVICE_ACCESS,
    TRAIT_TARGET_ACCESS,
    TRAIT_ATOMIC_SCOPE,
    TRAIT_PART_SIZE
};
enum { VALUE_DEVICE = 7, VALUE_ALL = 19, VALUE_SINGLE, VALUE_MULTIPLE, VALUE_MEMSPACE };
enum { NULL_ALLOCATOR = 0 };

typedef struct {
    int key;
    uintptr_t value;
} Trait;

WEAK uintptr_t omp_init_allocator(uintptr_t space, int count, const Trait *traits);

typedef enum { TRAIT_IS_PASSED_ON, TRAIT_HOLDS, TRAIT_CANNOT_HOLD } Verdict;

static Verdict holds_if(bool condition)
{
    return condition ? TRAIT_HOLDS : TRAIT_CANNOT_HOLD;
}

/* omp_atv_default equals omp_initial_device. */
static bool names_device(int number)
{
    return number == INITIAL_DEVICE || (number >= 0 && number <= device_count());
}

/* The memory is the host's, and in one place for all its threads. */
static Verdict judge(Trait trait)
{
    bool is_default = trait.value == UINTPTR_MAX;
    int number = (int)trait.value;
    switch (trait.key) {
    case TRAIT_ACCESS:
        return trait.value == VALUE_MEMSPACE ? TRAIT_HOLDS : TRAIT_IS_PASSED_ON;
    case TRAIT_PIN_DEVICE:
    case TRAIT_PREFERRED_DEVICE:
        return holds_if(names_device(number));
    case TRAIT_DEVICE_ACCESS:
        return holds_if(names_device(number) && ompicc_target_is_accessible(NULL, 0, number));
    case TRAIT_TARGET_ACCESS:
        return holds_if(is_default || trait.value == VALUE_SINGLE || trait.value == VALUE_MULTIPLE);
    case TRAIT_ATOMIC_SCOPE:
        return holds_if(is_default || trait.value == VALUE_DEVICE || trait.value == VALUE_ALL);
    case TRAIT_PART_SIZE:
        return holds_if(trait.value > 0);
    default:
        return TRAIT_IS_PASSED_ON;
    }
}

static int drop_pinning(Trait *traits, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (traits[i].key != TRAIT_PINNED)
            traits[kept++] = traits[i];
    return kept;
}

EXPORT uintptr_t ompicc_init_allocator(uintptr_t space, int count, const Trait *traits)
{
    if (!omp_init_allocator || count < 0)
        return NULL_ALLOCATOR;
    Trait *passed = allocate_zeroed(((size_t)count + 1) * sizeof *passed);
    int passed_count = 0;
    bool is_possible = true;
    for (int i = 0; i < count; i++) {
        Verdict verdict = judge(traits[i]);
        is_possible &= verdict != TRAIT_CANNOT_HOLD;
        if (verdict == TRAIT_IS_PASSED_ON)
            passed[passed_count++] = traits[i];
    }
    uintptr_t allocator =
        is_possible ? omp_init_allocator(space, passed_count, passed) : NULL_ALLOCATOR;
    /* A libgomp that cannot pin refuses the allocator, where libomp takes `pinned` as a wish. */
    if (is_possible && allocator == NULL_ALLOCATOR)
        allocator = omp_init_allocator(space, drop_pinning(passed, passed_count), passed);
    free(passed);
    return allocator;
}
