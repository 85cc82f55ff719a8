// Atomics on one or two bytes reach private and team variables, and leave their neighbours alone.
#include "case.h"

static int doubled(short value)
{
#pragma omp atomic
    value *= 2;
    return value;
}

static void bump(char *counter)
{
#pragma omp atomic
    ++*counter;
}

int main(void)
{
    int results[4], shift = opaque(3);
    char mapped = 0;
#pragma omp target map(from : results) map(mapped)
    {
        short alone = 1;
        char three[3] = {1, 2, 3}, shared = 0;
#pragma omp atomic
        alone = shift << alone;
        bump(shift == 3 ? &three[2] : &mapped);
        bump(shift == 4 ? &three[0] : &mapped);
#pragma omp parallel for
        for (int i = 0; i < 50; i++) {
            char own = (char)i;
            bump(&own);
            if (own == i + 1)
                bump(&shared);
        }
        results[0] = alone;
        results[1] = 100 * three[0] + 10 * three[1] + three[2];
        results[2] = doubled(-21);
        results[3] = shared;
    }
    printf("%d %d %d %d %d\n", results[0], results[1], results[2], results[3], mapped);
    // out: 6 124 -42 50 1
#pragma omp target map(from : results)
    {
        short alone = 1;
#pragma omp atomic
        alone = shift << alone;
        results[0] = alone;
    }
    CHECK(results[0] == 6);
    return finish();
}
