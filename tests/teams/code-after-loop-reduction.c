// What follows a `loop` in its `teams` neither overwrites its totals nor misses its result.
#include "case.h"

static void large_copies(int n)
{
    long first[300] = {1}, second[300] = {2};
#pragma omp target teams map(first, second)
    {
#pragma omp loop reduction(+ : first)
        for (int i = 0; i < n; i++)
            first[i % 3] += 1;
#pragma omp loop reduction(+ : second)
        for (int i = 0; i < n; i++)
            second[i % 2] += 5;
    }
    CHECK(first[0] == 1 + n / 3 && first[2] == n / 3 && second[0] == 2 + 5 * n / 2 && !second[2]);
}

static void in_one_team(int n)
{
    long sum = 1, seen = 0, *same = &sum;
#pragma omp target teams num_teams(1) map(sum, seen)
    {
#pragma omp loop reduction(+ : sum)
        for (int i = 0; i < n; i++)
            sum += 1;
        seen = *same;
#pragma omp loop reduction(* : sum)
        for (int i = 0; i < 3; i++)
            sum *= 2;
        sum -= 8;
    }
    CHECK(seen == 1 + n && sum == 8 * n);
}

#pragma omp declare target
static long total = 1;

static long read_total(void)
{
    return total;
}
#pragma omp end declare target

static void in_one_team_without_num_teams(int n, int is_parallel)
{
    long sum = 1, seen = 0, called = 0, *same = &sum;
#pragma omp target teams if (teams : is_parallel) map(sum, seen, called)
    {
#pragma omp loop reduction(+ : sum)
        for (int i = 0; i < n; i++)
            sum += 1;
        seen = *same;
#pragma omp loop reduction(+ : total)
        for (int i = 0; i < n; i++)
            total += 2;
        called = read_total();
    }
    CHECK(seen == 1 + n);
    CHECK(called == 1 + 2 * n);
}

int main(void)
{
    large_copies(opaque(60));
    in_one_team(opaque(60));
    in_one_team_without_num_teams(opaque(60), opaque(0));
    return finish();
}
