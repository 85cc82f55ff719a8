// A full heap gives null, unless the allocator's fallback is to abort.
// env: OMPICC_HEAP_SIZE=1M
// exit: nonzero
// stderr: an allocator with 'abort_fb' found the heap full
// out: 1 1
#include "case.h"

int main(void)
{
#pragma omp target
    {
        omp_alloctrait_t traits[] = {{omp_atk_alignment, 64}, {omp_atk_fallback, omp_atv_abort_fb}};
        omp_allocator_handle_t strict = omp_init_allocator(omp_default_mem_space, 2, traits);
        size_t small = (size_t)omp_alloc(8, strict);
        printf("%d %d\n", small && small % 64 == 0, !omp_alloc(1 << 20, omp_default_mem_alloc));
        omp_alloc(1 << 20, strict);
    }
    return 0;
}
