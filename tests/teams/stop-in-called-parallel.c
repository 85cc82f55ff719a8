// A function that holds parallel regions may assert in them, and is sized by its own num_threads.
// exit: nonzero
// stderr: a[i] != 13
#include "case.h"

#include <assert.h>

static int fill(int *a, int n)
{
    int threads = 0;
    if (n == 0)
        return -1;
#pragma omp parallel num_threads(7)
    {
#pragma omp for
        for (int i = 0; i < n; i++) {
            assert(a[i] != 13);
            a[i] = i;
        }
#pragma omp single
        threads = omp_get_num_threads();
    }
    return threads;
}

int main(void)
{
    int a[64] = {0}, threads[2];
#pragma omp target map(from : threads)
    threads[0] = fill(a, 64), threads[1] = fill(a, 0);
    printf("%d %d %d\n", a[63], threads[0], threads[1]); // out: 63 7 -1
    fflush(stdout);
#pragma omp target
    fill(a, 64);
    return 0;
}
