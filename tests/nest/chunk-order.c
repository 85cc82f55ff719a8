/* One thread runs a chunk in order, so an iteration may use what an earlier one of it has left. */
// env: OMPICC_OPENCL_MASK=cpu
#include "case.h"

enum { N = 6000, WIDTH = 40 };
static int counts[N], rows[N][WIDTH];

/* Each element must be its place in its chunk, counted from 1. */
static void check_and_clear(int chunk)
{
    for (int i = 0; i < N; i++) {
        CHECK(counts[i] == i % chunk + 1);
        counts[i] = 0;
    }
}

static void in_one_dimension(int chunk)
{
#pragma omp target parallel for schedule(static, chunk) map(counts)
    for (int i = 0; i < N; i++)
        counts[i] = i % chunk ? counts[i - 1] + 1 : 1;
    check_and_clear(chunk);

#pragma omp target teams distribute dist_schedule(static, chunk) map(counts)
    for (int i = 0; i < N; i++)
        counts[i] = i % chunk ? counts[i - 1] + 1 : 1;
    check_and_clear(chunk);

#pragma omp target teams distribute parallel for dist_schedule(static, 4 * chunk)                  \
    schedule(static, chunk) map(counts)
    for (int i = 0; i < N; i++)
        counts[i] = i % chunk ? counts[i - 1] + 1 : 1;
    check_and_clear(chunk);
}

/* The iterations run against the order of memory, which an interchange would restore. */
static void collapsed(int chunk)
{
#pragma omp target parallel for collapse(2) schedule(static, chunk) map(rows)
    for (int j = 0; j < WIDTH; j++)
        for (int i = N - 1; i >= 0; i--)
            rows[i][j] = (i + 1) % chunk ? rows[i + 1][j] + 1 : 1;
    for (int i = 0; i < N; i++)
        CHECK(rows[i][i % WIDTH] == chunk - i % chunk);
}

/* The inner loop is free, but may not take the outer one's order with it into the grid. */
static void with_an_inner_loop(int chunk)
{
#pragma omp target teams distribute dist_schedule(static, chunk) map(rows)
    for (int i = 0; i < N; i++)
#pragma omp parallel for
        for (int j = 0; j < WIDTH; j++)
            rows[i][j] = i % chunk ? rows[i - 1][WIDTH - 1 - j] + 2 : 0;
    for (int i = 0; i < N; i++)
        CHECK(rows[i][i % WIDTH] == 2 * (i % chunk));
}

int main(void)
{
    in_one_dimension(opaque(7));
    in_one_dimension(opaque(1000));
    collapsed(opaque(12));
    with_an_inner_loop(opaque(9));
    return finish();
}
