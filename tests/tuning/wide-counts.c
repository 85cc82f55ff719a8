// Counts, subscripts and bounds past 2^31 get 64-bit counters from kernels that also run narrow.
// suite: slow
#include "case.h"
#include <limits.h>

static long count_odd(long n)
{
    long odd = 0;
#pragma omp target teams distribute parallel for reduction(+ : odd)
    for (long i = 0; i < n; i++)
        odd += i & 1;
    return odd;
}

// `cells` is mapped from a row so far in that no 32-bit subscript reaches it.
static void fill_row(int *cells, long row, long width)
{
#pragma omp target teams distribute parallel for map(from : cells[row * width : 64])
    for (int j = 0; j < 64; j++)
        cells[row * width + j] = j + 1;
}

int main(void)
{
    CHECK(count_odd(opaque(1001)) == 500);
    CHECK(count_odd((1L << 32) + opaque(1001)) == (1L << 31) + 500);

    int last = opaque(INT_MAX), near_the_end = 0;
#pragma omp target teams distribute parallel for reduction(+ : near_the_end)
    for (int i = last - 5000; i < last; i++)
        near_the_end += i >= last - 4000;
    CHECK(near_the_end == 4000);

    int row[64];
    for (long width = 4; width < 1L << 40; width <<= 17) {
        fill_row((int *)((unsigned long)row - 70000 * width * sizeof(int)), 70000, width);
        for (int j = 0; j < 64; j++)
            CHECK(row[j] == j + 1);
        row[7] = 0;
    }
    return finish();
}
