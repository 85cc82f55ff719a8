/* Advice to the system about large blocks of host memory. */
#pragma once

#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

/* Asks for huge pages where they lie wholly inside the block. Touching fresh memory then faults
 * once in 2 MiB and not once in 4 KiB, which is most of the cost of a first copy. */
void pages_prefer_huge(void *block, size_t size);
