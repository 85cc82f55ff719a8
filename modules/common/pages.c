/* Transparent huge pages are often given only to those who ask. */
#include "common/pages.h"

#include <stdint.h>
#include <sys/mman.h>

void pages_prefer_huge(void *block, size_t size)
{
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise((char *)block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}
