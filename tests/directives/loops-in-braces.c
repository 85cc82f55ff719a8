// Braces may stand between a directive and its loop, as with clang, on a device and on the host.
#include "case.h"

enum { N = 40 };

static void fill(int offload)
{
    int cells[N] = {0}, sum = 0;
#pragma omp target teams distribute parallel for if (target : offload)
    {
        for (int i = 0; i < N; i++)
            cells[i] = i;
    }
#pragma omp target if (offload)
#pragma omp parallel for simd collapse(2)
    {
        {
            for (int row = 0; row < 4; row++) {
                for (int column = 0; column < N / 4; column++)
                    cells[row * (N / 4) + column] += row;
            }
        }
    }
#pragma omp target teams loop reduction(+ : sum) if (offload)
    {
#pragma omp reverse
        {
            for (int i = 0; i < N; i++)
                sum += cells[i];
        }
    }
    CHECK(sum == N * (N - 1) / 2 + 6 * (N / 4));
}

int main(void)
{
    fill(0);
    fill(1);
    return finish();
}
