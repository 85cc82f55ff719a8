/* Locks hang where lanes wait for each other, and lose updates where a fence is too weak. */
#include "check.h"

static bool critical(void)
{
    int count = 0;
#pragma omp target teams distribute parallel for map(count)
    for (int i = 0; i < N; i++)
        if (i % 3) {
#pragma omp critical
            count++;
        }
    return count == N - N / 3;
}

static bool nested_critical(void)
{
    int outer = 0, inner = 0;
#pragma omp target teams distribute parallel for map(outer, inner)
    for (int i = 0; i < N; i++) {
#pragma omp critical(outer)
        {
            outer++;
#pragma omp critical(inner)
            inner++;
        }
#pragma omp critical(inner)
        inner++;
    }
    return outer == N && inner == 2 * N;
}

static bool two_locks(void)
{
    omp_lock_t locks[4];
    int cells[4] = {0};
#pragma omp target data map(alloc : locks)
    {
#pragma omp target
        for (int i = 0; i < 4; i++)
            omp_init_lock(&locks[i]);
#pragma omp target teams distribute parallel for map(cells)
        for (int i = 0; i < N; i++) {
            omp_set_lock(&locks[i % 3]);
            omp_set_lock(&locks[i % 3 + 1]);
            cells[i % 3]++;
            cells[i % 3 + 1]--;
            omp_unset_lock(&locks[i % 3]);
            omp_unset_lock(&locks[i % 3 + 1]);
        }
    }
    return cells[0] == N / 3 && all_equal(cells + 1, 2, 0) && cells[3] == -N / 3;
}

static bool tested_lock(void)
{
    int count = 0, threads = 0;
#pragma omp target map(count, threads)
    {
        omp_lock_t lock;
        omp_init_lock(&lock);
#pragma omp parallel num_threads(16)
        {
            while (!omp_test_lock(&lock))
                continue;
            count++;
            threads = omp_get_num_threads();
            omp_unset_lock(&lock);
        }
    }
    return count == threads;
}

/* The last thread to arrive sees every store, though its cache has older neighbours of them. */
static bool flush(void)
{
    static int written[N];
    int arrived = 0, seen = 0;
#pragma omp target teams distribute parallel for map(written, arrived, seen)
    for (int i = 0; i < N; i++) {
        int before;
        written[i] += 1;
#pragma omp atomic capture seq_cst
        before = arrived++;
        if (before == N - 1) {
            int sum = 0;
            for (int other = 0; other < N; other++)
                sum += written[other];
            seen = sum;
        }
    }
    return seen == N;
}

const Check lock_checks[] = {{"critical", critical},   {"nested-critical", nested_critical},
                             {"two-locks", two_locks}, {"tested-lock", tested_lock},
                             {"flush", flush},         {NULL, NULL}};
