/* Threads that pass values to each other within a team. */
#include "check.h"

static bool barrier_in_loop(void)
{
    enum { THREADS = 24 };
    int right[THREADS], rounds = opaque(5), count = 0;
#pragma omp target map(from : right, count)
    {
        int ring[THREADS];
#pragma omp parallel num_threads(THREADS)
        {
            int self = omp_get_thread_num(), size = omp_get_num_threads(), value = self;
            for (int round = 0; round < rounds; round++) {
                ring[self] = value;
#pragma omp barrier
                value = ring[(self + 1) % size];
#pragma omp barrier
            }
            right[self] = value == (self + rounds) % size;
#pragma omp masked
            count = size;
        }
    }
    return count > 0 && all_equal(right, count, 1);
}

static bool single(void)
{
    int right[100];
#pragma omp target parallel map(from : right)
    {
        int value = 0;
#pragma omp single copyprivate(value)
        value = 42;
#pragma omp for
        for (int i = 0; i < 100; i++)
            right[i] = value == 42;
    }
    return all_equal(right, 100, 1);
}

/* The teams are many and small, so each may be a sub-group; and they take different paths. */
static bool uneven_teams(void)
{
    enum { WIDTH = 40 };
    static int rows[N][2][WIDTH], right[N];
#pragma omp target teams distribute map(to : rows) map(from : right)
    for (int team = 0; team < N; team++) {
        for (int round = 0; round <= team % 4; round++) {
#pragma omp parallel for
            for (int i = 0; i < WIDTH; i++)
                rows[team][!(round % 2)][i] = rows[team][round % 2][WIDTH - 1 - i] + 1;
        }
        right[team] = rows[team][!(team % 2)][team % WIDTH] == team % 4 + 1;
    }
    return all_equal(right, N, 1);
}

static bool dynamic_schedule(void)
{
    static int runs[N];
#pragma omp target parallel map(runs)
    for (int round = 0; round < 2; round++) {
#pragma omp for schedule(guided, 3)
        for (int i = 0; i < N; i++)
            runs[i] += omp_get_num_threads() > 0;
    }
    return all_equal(runs, N, 2);
}

const Check barrier_checks[] = {{"barrier-in-loop", barrier_in_loop},
                                {"single", single},
                                {"uneven-teams", uneven_teams},
                                {"dynamic-schedule", dynamic_schedule},
                                {NULL, NULL}};
