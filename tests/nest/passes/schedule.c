/* A region is a nest if it is one shared loop that cannot tell who runs an iteration. */
// dump: schedule
#include <omp.h>

void plain(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        a[i] = i;
    // shows: 0. a flat loop over the whole device
    // lacks: 1.
}

void asks_who_runs_it(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        a[i] = omp_get_thread_num();
    // shows: 0. teams of threads, not a flat loop, because it asks for team or thread numbers
}

void chunks_that_matter(int n, int *a)
{
#pragma omp target parallel for schedule(static, 4)
    for (int i = 0; i < n; i++)
        a[i] = i % 4 ? a[i - 1] + 1 : 0;
    // shows: with a chunk a thread
}

void chunks_that_do_not(int n, int *a)
{
#pragma omp target parallel for schedule(static, 4)
    for (int i = 0; i < n; i++)
        a[i] += 1;
    // shows: 0. a flat loop over the whole device
    // lacks: chunk
}
