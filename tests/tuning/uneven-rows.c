// Enough rows of uneven length to fill a GPU give the bits of the plain loop.
// flags: -ffp-contract=off
#include "case.h"

#include <string.h>

enum { ROWS = 300007, WIDTH = 5003 };

#define SUMS(directive, y)                                                                         \
    directive for (int i = 0; i < ROWS; i++)                                                       \
    {                                                                                              \
        const float *row = a + i % 3;                                                              \
        double sum = -0.0;                                                                         \
        float product = 1, scale = (float)(i % 5);                                                 \
        for (int k = start[i]; k < start[i + 1]; k++) {                                            \
            if (row[k % WIDTH] < -0.25f)                                                           \
                continue;                                                                          \
            sum += row[k % WIDTH] * scale;                                                         \
            product *= 1 + row[k % WIDTH] / 64;                                                    \
        }                                                                                          \
        float rest = product;                                                                      \
        for (long k = start[i + 1]; k > start[i]; k -= 2)                                          \
            rest -= row[k % WIDTH] * (float)sum;                                                   \
        y[i] = sum + rest;                                                                         \
    }

int main(void)
{
    static int start[ROWS + 1];
    static float a[WIDTH + 2];
    static double got[ROWS], want[ROWS];
    for (int i = 0; i < WIDTH + 2; i++)
        a[i] = (float)(i * 613 % 1009) / 1009 - 0.5f;
    for (int i = 0; i < ROWS; i++)
        start[i + 1] = start[i] + (i % 10007 == 5 ? 2999 : i / 64 % 9 ? i * 7 % 23 : 0);
    SUMS(_Pragma("omp target teams distribute parallel for"), got)
    SUMS(, want)
    CHECK(memcmp(got, want, sizeof got) == 0);
    return finish();
}
