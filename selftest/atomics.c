/* Atomics of each width and kind, with many threads at one place. */
#include "check.h"

static bool tickets(void)
{
    static int taken[N];
    int next = 0;
#pragma omp target teams distribute parallel for map(taken, next)
    for (int i = 0; i < N; i++) {
        int ticket;
#pragma omp atomic capture
        ticket = next++;
        taken[ticket] += 1;
    }
    return next == N && all_equal(taken, N, 1);
}

static bool bytes(void)
{
    unsigned char small[4] = {0};
#pragma omp target teams distribute parallel for map(small)
    for (int i = 0; i < 800; i++) {
#pragma omp atomic
        small[i % 4] += 1;
    }
    return small[0] == 200 && small[1] == 200 && small[2] == 200 && small[3] == 200;
}

static bool longs(void)
{
    long sum = 0, most = 0;
#pragma omp target teams distribute parallel for map(sum, most)
    for (int i = 0; i < N; i++) {
        long value = 3000000000L * i;
#pragma omp atomic
        sum += 3000000000L;
#pragma omp atomic compare
        most = value > most ? value : most;
    }
    return sum == 3000000000L * N && most == 3000000000L * (N - 1);
}

static bool floats(void)
{
    float sum = 0;
#pragma omp target teams distribute parallel for map(sum)
    for (int i = 0; i < N; i++) {
#pragma omp atomic
        sum += 0.5F;
    }
    return sum == N * 0.5F;
}

static bool doubles(void)
{
    double sums[5] = {0};
#pragma omp target teams distribute parallel for map(sums)
    for (int i = 0; i < N; i++) {
#pragma omp atomic
        sums[i % 5] += 0.5;
    }
    return sums[0] == N * 0.1 && sums[4] == N * 0.1;
}

static bool in_team_memory(void)
{
    int right[5];
#pragma omp target teams distribute map(from : right)
    for (int team = 0; team < 5; team++) {
        int count = 0;
        long sum = 0;
#pragma omp parallel for
        for (int i = 0; i < 200; i++) {
#pragma omp atomic
            count++;
#pragma omp atomic
            sum += 1L << 33;
        }
        right[team] = count == 200 && sum == 200L << 33;
    }
    return all_equal(right, 5, 1);
}

static bool through_any_pointer(void)
{
    int total = 0, wants_own = opaque(0);
#pragma omp target teams distribute parallel for map(total)
    for (int i = 0; i < N; i++) {
        int own = 0, *counter = wants_own ? &own : &total;
#pragma omp atomic
        *counter += 1;
    }
    return total == N;
}

const Check atomic_checks[] = {{"atomic-tickets", tickets},
                               {"atomic-bytes", bytes},
                               {"atomic-longs", longs},
                               {"atomic-floats", floats},
                               {"atomic-doubles", doubles},
                               {"atomic-in-team-memory", in_team_memory},
                               {"atomic-through-any-pointer", through_any_pointer},
                               {NULL, NULL}};
