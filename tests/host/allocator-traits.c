// The traits of OpenMP 6.0 leave the older ones in force, and one that cannot hold is refused.
#include "case.h"

#include <stdint.h>

enum { ALIGNMENT = 4096 };

static int accepts(omp_alloctrait_key_t key, omp_uintptr_t value)
{
    omp_alloctrait_t traits[] = {{key, value}, {omp_atk_alignment, ALIGNMENT}};
    omp_allocator_handle_t allocator = omp_init_allocator(omp_default_mem_space, 2, traits);
    if (allocator == omp_null_allocator)
        return 0;
    void *memory = omp_alloc(100, allocator);
    CHECK(memory && (uintptr_t)memory % ALIGNMENT == 0);
    omp_free(memory, allocator);
    omp_destroy_allocator(allocator);
    return 1;
}

int main(void)
{
    int device = omp_get_default_device(), host = omp_get_initial_device();
    CHECK(accepts(omp_atk_pinned, omp_atv_true));
    CHECK(accepts(omp_atk_pin_device, device));
    CHECK(accepts(omp_atk_preferred_device, omp_initial_device));
    CHECK(!accepts(omp_atk_preferred_device, host + 1));
    CHECK(!accepts(omp_atk_pin_device, omp_invalid_device));
    CHECK(accepts(omp_atk_device_access, host));
    CHECK(accepts(omp_atk_device_access, device) == omp_target_is_accessible(&host, 1, device));
    CHECK(accepts(omp_atk_target_access, omp_atv_multiple));
    CHECK(!accepts(omp_atk_target_access, omp_atv_true));
    CHECK(accepts(omp_atk_atomic_scope, omp_atv_device));
    CHECK(accepts(omp_atk_access, omp_atv_memspace));
    CHECK(accepts(omp_atk_part_size, 4096));
    return finish();
}
