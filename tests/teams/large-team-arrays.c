// Team-level arrays too large for fast memory, or of variable length, are still shared.
#include "case.h"

enum { TEAMS = 5, LARGE = 30000 };

int main(void)
{
    int n = opaque(700);
    long sums[TEAMS];
#pragma omp target teams distribute map(from : sums)
    for (int t = 0; t < TEAMS; t++) {
        int large[LARGE], small[8], varying[n];
        long sum = 0;
#pragma omp parallel num_threads(6)
        {
#pragma omp for
            for (int i = 0; i < LARGE; i++)
                large[i] = i + t;
#pragma omp for nowait
            for (int i = 0; i < n; i++)
                varying[i] = large[LARGE - 1 - i];
#pragma omp single
            small[omp_get_level()] = 3;
#pragma omp for reduction(+ : sum)
            for (int i = 0; i < n; i++)
                sum += varying[n - 1 - i] * small[1];
        }
        sums[t] = sum;
    }
    for (int t = 0; t < TEAMS; t++)
        CHECK(sums[t] == 3 * ((LARGE - 1L + t) * n - n * (n - 1) / 2));
    return finish();
}
