/* What the generated programs share. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum level { LOW = -1, HIGH = 1 };

static inline unsigned long mix(unsigned long *hash, unsigned long value)
{
    *hash = (*hash ^ value) * 0x100000001b3;
    return *hash ^= *hash >> 29;
}

static inline unsigned long mix_floating(unsigned long *hash, double value)
{
    union {
        double value;
        unsigned long bits;
    } view = {value};
    return mix(hash, view.bits);
}

static inline double limit(double value)
{
    return value > -1e6 && value < 1e6 ? value : 0.75;
}

static inline void *pick(int which, const void *first, const void *second)
{
    return (void *)(which ? first : second);
}

static inline int differ(int seed, const unsigned long *expected, const unsigned long *results,
                         int steps)
{
    for (int step = 0; step < steps; step++) {
        if (results[step] != expected[step]) {
            printf("seed %d differs at step %d\n", seed, step);
            return 1;
        }
    }
    return 0;
}
