/* Dynamic and guided loops run each iteration once, in chunks, wherever they stand. */
#include "case.h"

enum { N = 1000, ROUNDS = 3, TEAMS = 3 };

static int count_of(const int *values, int count, int wanted)
{
    int found = 0;
    for (int i = 0; i < count; i++)
        found += values[i] == wanted;
    return found;
}

static void repeated_without_waiting(int n)
{
    int first[N] = {0}, second[N] = {0};
#pragma omp target parallel num_threads(5) map(first, second)
    for (int round = 0; round < ROUNDS; round++) {
#pragma omp for schedule(dynamic) nowait
        for (int i = 0; i < n; i++) {
#pragma omp atomic
            first[i] += omp_get_num_threads() > 0;
        }
#pragma omp for schedule(guided, 3) nowait
        for (int i = n - 1; i >= 0; i--) {
#pragma omp atomic
            second[i] += 1;
        }
    }
    CHECK(count_of(first, N, ROUNDS) == n && count_of(first, N, 0) == N - n);
    CHECK(count_of(second, N, ROUNDS) == n && count_of(second, N, 0) == N - n);
}

static void chunks_stay_whole(int n, int chunk)
{
    int dynamic[N], guided[N];
#pragma omp target parallel num_threads(4) map(from : dynamic, guided)
    {
#pragma omp for schedule(dynamic, chunk)
        for (int i = 0; i < n; i++)
            dynamic[i] = omp_get_thread_num();
#pragma omp for schedule(guided, chunk)
        for (int i = 0; i < n; i++)
            guided[i] = omp_get_thread_num();
    }
    for (int i = 0; i < n; i++)
        CHECK(dynamic[i] == dynamic[i - i % chunk] && guided[i] == guided[i - i % chunk]);
    /* The first chunk of a guided loop is a thread's share of it all. */
    CHECK(count_of(guided, n / 4, guided[0]) == n / 4);
}

static void in_each_team(int n)
{
    long sums[TEAMS];
    int lasts[TEAMS];
#pragma omp target teams distribute map(from : sums, lasts)
    for (int team = 0; team < TEAMS; team++) {
        long sum = 0;
        int last = -1;
#pragma omp parallel for schedule(dynamic, 2) collapse(2) reduction(+ : sum) lastprivate(last)
        for (int i = 0; i < n; i++)
            for (int j = 0; j <= team; j++) {
                for (int k = 0; k < i; k++)
                    sum += omp_get_level();
                last = i + j;
            }
        sums[team] = sum;
        lasts[team] = last;
    }
    for (int team = 0; team < TEAMS; team++)
        CHECK(sums[team] == (team + 1L) * n * (n - 1) / 2 && lasts[team] == n - 1 + team);
}

static void over_teams(int n)
{
    int runs[N] = {0};
#pragma omp target teams distribute parallel for map(runs) num_teams(2) thread_limit(4)            \
    dist_schedule(static, 50) schedule(guided)
    for (int i = 0; i < n; i++)
        runs[i] += omp_get_num_teams() > 0;
    CHECK(count_of(runs, N, 1) == n);
}

int main(void)
{
    static const int sizes[] = {1, 7, 100, N};
    repeated_without_waiting(0);
    for (int i = 0; i < 4; i++) {
        repeated_without_waiting(sizes[i]);
        chunks_stay_whole(sizes[i], 1 + 3 * i);
        in_each_team(sizes[i] % 101);
        over_teams(sizes[i]);
    }
    return finish();
}
