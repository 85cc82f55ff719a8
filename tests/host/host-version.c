// A region that runs on the host has a team of its own, wherever it is met.
#include "case.h"

enum { N = 64 };

static int thread_number(void)
{
    return omp_get_thread_num();
}

static void fill_rows(int *cells)
{
#pragma omp for collapse(2)
    for (int row = 0; row < 8; row++) {
        int start = 8 * row;
        for (int column = 0; column < 8; column++)
            cells[start + column] = row;
    }
}

static int forms(int offload)
{
    int sum = 0, last = -1, i = -1, scratch = 5, number = -1, hits[N] = {0}, failures = 0;
#pragma omp target map(tofrom : sum) if (offload)
    {
#pragma omp for reduction(+ : sum)
        for (int k = 0; k < N; k++)
            sum += k;
#pragma omp barrier
    }
    failures += sum != N * (N - 1) / 2;

#pragma omp target map(from : number) if (offload)
    number = thread_number() + omp_get_num_threads();
    failures += number != 1;

#pragma omp target teams distribute private(scratch) lastprivate(last) if (offload)
    for (i = 0; i < N; i++)
        last = hits[i] = scratch = 2 * i;
    failures += last != 2 * (N - 1) || i != -1 || scratch != 5;

    sum = 100;
#pragma omp target teams num_teams(1) reduction(+ : sum) if (offload)
    sum = 7;
    failures += sum != 107;

#pragma omp target teams loop reduction(+ : sum) if (offload)
    for (int k = 0; k < N; k++)
        sum += hits[k];
    failures += sum != 107 + N * (N - 1);

    int j = -1;
#pragma omp target teams distribute parallel for collapse(2) if (target : offload)
    for (int k = 0; k < 8; k++) {
        int row = 8 * k;
        for (j = 0; j < 8; j++)
            hits[row + j] = row + j;
    }
    for (int k = 0; k < N; k++)
        failures += hits[k] != k || j != -1;

#pragma omp target parallel loop collapse(2) lastprivate(j) if (target : offload)
    for (int k = 0; k < 8; k++)
        for (j = k; j < 8; j++)
            hits[8 * k + j] = -1;
    failures += j != 8 || hits[8] != 8 || hits[9] != -1;

#pragma omp target parallel if (target : offload)
    fill_rows(hits);
    failures += hits[8] != 1 || hits[N - 1] != 7;

    int slot = 0;
#pragma omp target parallel for simd linear(slot : 2) num_threads(4) map(slot) if (target : offload)
    for (int k = 0; k < N / 2; k++) {
        hits[slot] = k;
        slot += 2;
    }
    failures += slot != N || hits[N - 2] != N / 2 - 1;

#pragma omp target if (offload)
#pragma omp loop
    for (int k = 0; k < N; k++)
        hits[k] = k;
#pragma omp target teams distribute simd if (target : offload)
    for (int k = 0; k < N; k++)
        hits[k]++;
    return failures + (hits[N - 1] != N);
}

static void geometry(void)
{
    int seen[2] = {0}, most = 0;
#pragma omp target teams num_teams(2) if (0)
    seen[omp_get_team_num()] = omp_get_num_teams();
    CHECK(seen[0] == 2 && seen[1] == 2);

#pragma omp target teams thread_limit(2) map(tofrom : most) if (0)
#pragma omp parallel num_threads(5)
#pragma omp masked
    most = omp_get_num_threads();
    CHECK(most >= 1 && most <= 2);

#pragma omp target teams parallel for num_teams(1) if (0)
    for (int i = 0; i < 2; i++)
        seen[i] = i;
    CHECK(seen[0] == 0 && seen[1] == 1);

    int threads = omp_get_max_threads();
#pragma omp target if (0)
    omp_set_num_threads(threads + 1);
    CHECK(omp_get_max_threads() == threads);
}

static void nested_in_the_text(int offload)
{
    int results[4] = {0};
#pragma omp parallel for num_threads(4) default(none) shared(results) firstprivate(offload)
    for (int job = 0; job < 4; job++) {
        int sum = 0;
#pragma omp task default(none) shared(sum) firstprivate(offload, job)
#pragma omp target teams distribute parallel for num_teams(2)                                      \
    reduction(+ : sum) if (target : offload)
        for (int k = 0; k < N; k++)
            sum += job;
#pragma omp taskwait
#pragma omp target map(tofrom : sum) if (offload)
        {
#pragma omp single
            sum += 1 + omp_get_thread_num();
        }
        results[job] = sum;
    }
    for (int job = 0; job < 4; job++)
        CHECK(results[job] == N * job + 1);
}

int main(void)
{
    for (int offload = 0; offload < 2; offload++) {
        int failures = forms(offload);
#pragma omp parallel num_threads(3) reduction(+ : failures)
        failures += forms(offload);
        CHECK(failures == 0);
        nested_in_the_text(offload);
    }
    geometry();
    return finish();
}
