// The variable of a `simd` loop keeps its last value, through every leaf of a combined construct.
#include "case.h"

enum { N = 100 };

static void count(int offload)
{
    int cells[N], i = -1, j = -1, n = opaque(N);
#pragma omp target teams distribute parallel for simd map(from : i) if (target : offload)
    for (i = 0; i < n; i++)
        cells[i] = i;
    CHECK(i == N);

#pragma omp target teams distribute parallel for simd linear(i : 3) if (target : offload)
    for (i = 0; i < n; i += 3)
        cells[i] = i;
    CHECK(i == 102);

#pragma omp target map(from : i, j) if (offload)
#pragma omp teams distribute parallel for simd default(none) firstprivate(n) shared(cells)         \
    collapse(2)
    for (i = 0; i < n / 10; i++)
        for (j = 0; j < n / 20; j++)
            cells[10 * i + j] = 0;
    CHECK(i == 10 && j == 5);

#pragma omp target simd defaultmap(none) map(cells) if (target : offload)
    for (i = 0; i < N; i++)
        cells[i] = i;
    CHECK(cells[N - 1] == N - 1);
}

int main(void)
{
    count(0);
    count(1);
    return finish();
}
