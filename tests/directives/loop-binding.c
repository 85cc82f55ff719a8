// A `loop` runs each iteration once, however it comes to stand in its `teams`.
#include "case.h"

enum { N = 300 };

static void visit_row(int *visits)
{
#pragma omp loop bind(parallel)
    for (int i = 0; i < N / 3; i++)
        visits[i] += 1000;
}

static void count(int offload)
{
    int sum = 0, visits[N] = {0};
#pragma omp target teams loop num_teams(3) bind(parallel) reduction(+ : sum) if (offload)
    for (int i = 0; i < N; i++)
        sum += i;
    CHECK(sum == N * (N - 1) / 2);

#pragma omp target teams num_teams(3) if (offload)
#pragma omp metadirective when(implementation = {vendor(ompicc)} : loop)
    for (int i = 0; i < N; i++)
#pragma omp atomic
        visits[i]++;

#pragma omp target teams loop if (offload)
    for (int row = 0; row < 3; row++)
#pragma omp loop bind(parallel)
        for (int i = 0; i < N / 3; i++)
            visits[row * (N / 3) + i] += 10;

#pragma omp target teams num_teams(3) if (offload)
#pragma omp loop
    for (int row = 0; row < 3; row++) {
        int row_sum = 0;
#pragma omp loop bind(parallel) reduction(+ : row_sum)
        for (int i = 0; i < 100; i++)
            row_sum++;
        for (int i = 0; i < N / 3; i++)
            visits[row * (N / 3) + i] += row_sum;
    }

#pragma omp target device(offload ? omp_get_default_device() : omp_get_initial_device())
#pragma omp teams loop
    for (int row = 0; row < 3; row++)
        visit_row(visits + row * (N / 3));
    for (int i = 0; i < N; i++)
        CHECK(visits[i] == 1111);
}

// Under another binding, each of the teams that were asked for runs all of it.
static void repeat(void)
{
    int visits[N] = {0};
#pragma omp target teams loop num_teams(3) bind(thread)
    for (int i = 0; i < N; i++)
#pragma omp atomic
        visits[i] += 1;
#pragma omp target teams loop num_teams(2) bind(parallel)
    for (int i = 0; i < N; i++)
#pragma omp atomic
        visits[i] += 10;
#pragma omp target teams loop bind(thread)
    for (int i = 0; i < N; i++)
        visits[i] += 100;
    for (int i = 0; i < N; i++)
        CHECK(visits[i] == 123);
}

int main(void)
{
    count(0);
    count(1);
    repeat();
    return finish();
}
