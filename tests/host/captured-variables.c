// Variables of every qualifier, storage class and scalar type reach a region, on either side.
// flags: -Wno-ompicc-lost-store
#include "case.h"
#include <complex.h>
#include <stdbool.h>

static const int table[4] = {1, 2, 3, 4};

static double qualified(bool offload, register int scale, const volatile float offset)
{
    register double sum = 0;
    register int i;
    const short negative = (short)opaque(-3);
    volatile long long large = 1LL << 40;
    static unsigned char kept = 200;
    int *restrict const first = (int *)table;
#pragma omp target teams distribute parallel for reduction(+ : sum)                                \
    map(to : first[0 : 1]) if (offload)
    for (i = 0; i < 4; i++)
        sum += scale * table[i] + offset + negative + (large >> 40) + kept + *first;
    return sum;
}

static void scalars(bool offload)
{
    enum { LOW = -2 } level = LOW;
    bool flag = true;
    float complex small = 1 + 2 * I;
    double complex wide = 3 + 4 * I;
    struct {
        int low : 3;
        unsigned high : 9;
    } bits = {-2, 300};
    double seen[6];
#pragma omp target map(from : seen) if (offload)
    {
        seen[0] = level, seen[1] = flag, seen[2] = cimagf(small), seen[3] = cimag(wide);
        seen[4] = bits.low, seen[5] = bits.high++;
        level = 0, flag = false, small = 0, wide = 0;
    }
    CHECK(seen[0] == -2 && seen[1] == 1 && seen[2] == 2 && seen[3] == 4);
    CHECK(seen[4] == -2 && seen[5] == 300 && bits.high == 301);
    CHECK(level == LOW && flag && small == 1 + 2 * I && wide == 3 + 4 * I);
}

static void variable_lengths(bool offload, int rows, int columns)
{
    int grid[rows][columns], weights[columns], scratch[columns], width = columns;
    int(*view)[columns] = grid;
    for (int j = 0; j < columns; j++)
        weights[j] = j;
    columns = 1000; // The types keep the lengths that they were given.
#pragma omp target firstprivate(weights) private(scratch) map(from : view[0 : rows]) if (offload)
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < width; j++) {
            scratch[j] = weights[j]++;
            view[i][j] = scratch[j] + (int)sizeof *view;
        }
    CHECK(grid[rows - 1][width - 1] == rows + width - 2 + 4 * width && weights[1] == 1);
}

// The host version's copy must not be part of the frame, which it would overflow.
static void large_firstprivate(void)
{
    static char block[12 << 20];
    int last = 0;
    block[sizeof block - 1] = 9;
#pragma omp target firstprivate(block) map(from : last)
    last = block[sizeof block - 1]++;
    CHECK(last == 9 && block[sizeof block - 1] == 9);
}

int main(void)
{
    for (int offload = 0; offload < 2; offload++) {
        CHECK(qualified(offload, 2, 0.5f) == 20 + 4 * (0.5 - 3 + 1 + 200 + 1));
        scalars(offload);
        variable_lengths(offload, opaque(3), opaque(5));
    }
    large_firstprivate();
    return finish();
}
