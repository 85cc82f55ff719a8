// A recursive function may hold worksharing that binds to the region around it.
#include "case.h"

enum { N = 64 };

static void cycle(int *cells, int count, int *visits)
{
    if (count == 0)
        return;
#pragma omp for
    for (int i = 0; i < count; i++)
        cells[i] += 1;
    cycle(cells, count / 2, visits);
#pragma omp single
    ++*visits;
    cycle(cells, count / 2, visits);
#pragma omp barrier
}

int main(void)
{
    int cells[N] = {0}, visits = 0, members = 0, threads = 0, after = 0;
#pragma omp target map(visits, members, threads, after)
    {
#pragma omp parallel num_threads(4) reduction(+ : members)
        {
            cycle(cells, N, &visits);
            members++;
#pragma omp masked
            threads = omp_get_num_threads();
        }
#pragma omp parallel for reduction(+ : after)
        for (int i = 0; i < N; i++)
            after += cells[i];
    }
    CHECK(cells[0] == 2 * N - 1 && cells[N - 1] == 1 && visits == 2 * N - 1);
    CHECK(members == threads && after == 7 * N);
    return finish();
}
