// A `goto` may lead back across a parallel region or a barrier.
#include "case.h"

enum { N = 40, THREADS = 4 };

int main(void)
{
    int a[N] = {0}, rounds = 0, spins = 0, cells[THREADS] = {0}, threads = 0;
#pragma omp target map(rounds, spins)
    for (int outer = 0; outer < 5; outer++) {
        if (outer == 1)
            goto middle;
    again:
        spins += 100;
    middle:
        if (++spins % 2)
            goto again;
#pragma omp parallel for
        for (int i = 0; i < N; i++)
            a[i] += i;
        if (++rounds == 7)
            break;
        if (rounds % 3 == 1)
            goto middle;
        if (rounds % 3 == 2)
            goto again;
        spins += 10000;
    }
    CHECK(rounds == 7 && a[N - 1] == 7 * (N - 1) && spins == 21114);

#pragma omp target parallel num_threads(THREADS) map(threads)
    {
        int me = omp_get_thread_num(), count = omp_get_num_threads(), round = 0, tries = 0, seen;
    pass:
        if (tries++ < me)
            goto pass;
        seen = cells[(me + 1) % count];
#pragma omp barrier
        cells[me] = seen + 1;
#pragma omp barrier
        tries = 0;
        if (++round < 6)
            goto pass;
        if (me == 0)
            threads = count;
    }
    for (int i = 0; i < threads; i++)
        CHECK(cells[i] == 6);
    CHECK(threads > 0);
    return finish();
}
