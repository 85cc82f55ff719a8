#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

static inline int opaque(int value)
{
    volatile int hidden = value;
    return hidden;
}

/* Values from -3 to 3 in a signed or floating type, and any bits in an unsigned one. */
#define FILL(type, array, length, salt)                                                            \
    for (unsigned long at = 0, bits = (salt); at < (length); at++) {                               \
        bits = bits * 6364136223846793005u + 1442695040888963407u;                                 \
        (array)[at] = (type)(-1) < 0 ? (type)((int)((bits >> 33) % 7) - 3) : (type)(bits >> 29);   \
    }

#define SHOW(name, array, length)                                                                  \
    do {                                                                                           \
        unsigned long hash = 0;                                                                    \
        for (long at = 0; at < (length); at++)                                                     \
            hash = (hash ^ hash >> 31) * 1099511628211u + (long)(array)[at];                       \
        printf("%s %ld\n", name, (long)hash);                                                      \
    } while (0)
