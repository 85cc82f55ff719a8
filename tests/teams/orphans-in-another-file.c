// Worksharing in another file's function binds to the caller's threads, however many they are.
// with: parts/orphans.c
#include "case.h"

void scale_and_sum(int *cells, int n, int *sum, int *threads);
#pragma omp declare target enter(scale_and_sum)

int main(void)
{
    enum { N = 100 };
    int cells[N], sums[3] = {0}, threads[3];
    for (int i = 0; i < N; i++)
        cells[i] = i;
#pragma omp target
    {
        scale_and_sum(cells, N, &sums[0], &threads[0]);
#pragma omp parallel num_threads(4)
        scale_and_sum(cells, N, &sums[1], &threads[1]);
#pragma omp parallel num_threads(3)
        scale_and_sum(cells, N, &sums[2], &threads[2]);
    }
    CHECK(threads[0] == 1 && threads[1] == 4 && threads[2] == 3);
    CHECK(sums[0] == 3 * 4950 && sums[1] == 9 * 4950 && sums[2] == 27 * 4950);
    return finish();
}
