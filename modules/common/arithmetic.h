/* What C lacks for counting. */
#pragma once

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

static inline uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}
