/* Nests that look as if they could be rearranged in a way that would change their results. */
// env: OMPICC_OPENCL_MASK=cpu
#include "case.h"

#include <stdint.h>

enum { N = 40 };

/* The bound is read through a pointer, and the loop changes it by its name. */
static void bound_behind_a_pointer(int n)
{
    static int out[N][N];
#pragma omp target teams distribute parallel for map(from : out)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            int limit = 10, *bound = &limit, rounds = 0;
            for (int k = 0; k < *bound; k++) {
                limit--;
                rounds += k;
            }
            out[i][j] = rounds;
        }
    CHECK(out[0][0] == 10 && out[N - 1][N - 1] == 10);
}

/* As a signed number, the first value would be below the bound. */
static void start_past_the_end(size_t none, size_t n)
{
    static int cells[N + 1][N + 1];
    int *row = &cells[1][1];
#pragma omp target teams distribute parallel for map(cells)
    for (size_t i = none; i < n; i++)
        row[i] = 1;
#pragma omp target teams distribute parallel for map(cells)
    for (size_t i = 1; i < n; i++)
        for (size_t j = none; j < n; j++)
            cells[i][j + 1] = 2;
    CHECK(cells[1][1] == 0 && cells[2][2] == 0);
}

/* The quotient is in terms of a loop over pointers. */
static void divided_distance(int m, int *rows)
{
    static int out[N][N];
#pragma omp target teams distribute parallel for collapse(2) map(rows[ : N], out)
    for (int *p = rows; p < rows + N; p++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < m; k++)
                out[p - rows][j] += (int)(((p - rows) * m + j) / m);
    CHECK(out[7][3] == 7 * N);
}

#pragma omp declare target
static int limits[N], counts[N][N];
#pragma omp end declare target

/* Nothing is stored through a capture, and yet the bound changes. */
static void bound_in_a_global(int n)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        limits[i] = 20;
        for (int j = 0; j < limits[i]; j++) {
            limits[i]--;
            counts[i][j] = 1;
        }
    }
#pragma omp target update from(counts)
    CHECK(counts[3][9] == 1 && counts[3][10] == 0);
}

/* The step of the loop around reads what the inner loop leaves. */
static void read_by_the_step(int n)
{
    static int out[N][N];
#pragma omp target teams distribute parallel for map(from : out)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            int step, rounds = 0;
            for (int k = 0; k < n; k += step) {
                step = 1;
                for (int l = 0; l < n; l++)
                    step = 4;
                rounds++;
            }
            out[i][j] = rounds;
        }
    CHECK(out[5][5] == N / 4);
}

int main(void)
{
    static int rows[N];
    bound_behind_a_pointer(opaque(N));
    start_past_the_end(SIZE_MAX, (size_t)opaque(N));
    divided_distance(opaque(N), rows);
    bound_in_a_global(opaque(N));
    read_by_the_step(opaque(N));
    return finish();
}
