// Outside a parallel region, every kind of join waits for deferred work, in any file.
// with: parts/wait.c
#include "case.h"
#include <pthread.h>

void wait_in_another_file(void);

static void start(unsigned *result, unsigned seed)
{
#pragma omp target nowait map(from : result[0 : 1]) depend(out : result[0])
    {
        unsigned state = seed;
        for (int i = 0; i < 20000; i++)
            state = state * 5 + 1;
        *result = state | 1;
    }
}

static void *start_and_end(void *result)
{
    start(result, 1);
    return NULL;
}

int main(void)
{
    unsigned results[8] = {0}, seed = opaque(1), copy = 0;
    start(&results[0], seed);
    wait_in_another_file();
    unsigned expected = results[0];
    CHECK(expected != 0);

    start(&results[1], seed);
#pragma omp barrier
    CHECK(results[1] == expected);

#pragma omp taskgroup
    start(&results[2], seed);
    CHECK(results[2] == expected);

    start(&results[3], seed);
#pragma omp taskwait depend(in : results[3])
    CHECK(results[3] == expected);

    start(&results[4], seed);
#pragma omp target map(to : results[4]) map(from : copy) depend(in : results[4])
    copy = results[4];
    CHECK(copy == expected);

    start(&results[5], seed);
#pragma omp target if (0) nowait map(from : copy) depend(iterator(i = 4 : 6), in : results[i])
    copy = results[5] + 1;
#pragma omp taskwait
    CHECK(copy == expected + 1);

    start(&results[6], seed);
#pragma omp target update to(copy) depend(inout : omp_all_memory)
    CHECK(results[6] == expected);

    pthread_t thread;
    pthread_create(&thread, NULL, start_and_end, &results[7]);
    pthread_join(thread, NULL);
    CHECK(results[7] == expected);
    return finish();
}
