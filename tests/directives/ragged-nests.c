// An inner loop of a collapsed nest may have a `break`, a `simd` directive or a block of its own.
#include "case.h"

enum { N = 12 };

static void count(int offload)
{
    int visits[N][N] = {{0}}, k = -1, sum = 0;
#pragma omp target teams distribute parallel for collapse(3)                                       \
    reduction(+ : sum) if (target : offload)
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            for (k = 0; k < N; k++) {
                if (k == j)
                    break;
                visits[i][j]++;
                sum++;
            }
    CHECK(sum == N * N * (N - 1) / 2 && k == -1);

#pragma omp target teams distribute parallel for collapse(2) if (target : offload)
    for (int i = 0; i < N; i++) {
#pragma omp simd
        for (k = 0; k < N; k++)
            visits[i][k] += i;
    }

#pragma omp target parallel for collapse(2) if (target : offload)
    for (int i = 0; i < N; i++) {
        int step = 1;
        {
            int twice = 2 * step;
            for (k = 0; k < N; k++)
                visits[i][k] += twice;
        }
    }
    for (int i = 0; i < N * N; i++)
        CHECK(visits[i / N][i % N] == i % N + i / N + 2);
}

int main(void)
{
    count(0);
    count(1);
    return finish();
}
