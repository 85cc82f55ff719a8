// Loops that the user has tiled give the same results when they are joined, at any size of tile.
#include "case.h"

#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))

enum { MOST = 301 };

#define LOOPS(directive, c)                                                                        \
    directive for (int it = 0; it < n; it += size)                                                 \
    {                                                                                              \
        for (int kt = 1; kt < n; kt += size)                                                       \
            for (int jt = 0; jt < n; jt += size)                                                   \
                for (int i = it; i < MIN(it + size, n); i++)                                       \
                    for (int j = jt; j < jt + size && j < n; j++)                                  \
                        for (int k = kt; k < MIN(n, kt + size); k++)                               \
                            c[i * n + j] = c[i * n + j] * 3 + a[i * n + k] * a[k * n + j];         \
    }                                                                                              \
    /* The tiles stop short of the clip. */                                                        \
    directive for (int it = 0; it < n / 2; it += size)                                             \
    {                                                                                              \
        for (int i = it; i < MIN(it + size, n); i++)                                               \
            c[i] += (unsigned)i;                                                                   \
    }                                                                                              \
    /* A tile's points depend on each other. */                                                    \
    directive for (int it = 0; it < n; it += size)                                                 \
    {                                                                                              \
        for (int i = it; i < MIN(it + size, n); i++)                                               \
            c[i / size] = c[i / size] * 5 + a[i];                                                  \
    }

static void compare(int n, int size, const unsigned *a, unsigned *got, unsigned *want)
{
#pragma omp target data map(to : a[ : MOST * MOST]) map(got[ : MOST * MOST])
    {LOOPS(_Pragma("omp target teams distribute parallel for"), got)} LOOPS(, want)
        CHECK(memcmp(got, want, MOST * MOST * sizeof *got) == 0);
}

int main(void)
{
    static unsigned a[MOST * MOST], got[MOST * MOST], want[MOST * MOST];
    for (unsigned i = 0; i < MOST * MOST; i++)
        a[i] = i * 2654435761u;
    const int cases[][2] = {{MOST, 32}, {64, 16}, {33, 1}, {20, 50}, {1, 4}, {0, 4}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        compare(cases[i][0], cases[i][1], a, got, want);
    return finish();
}
