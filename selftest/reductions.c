/* Reductions, and the schedules that lean on shuffles, team memory and the order between teams. */
#include "check.h"

/* A total that is read too early is one that an earlier launch left. */
static bool sum(void)
{
    for (int round = 0; round < 50; round++) {
        long total = 0;
#pragma omp target teams distribute parallel for reduction(+ : total)
        for (int i = 0; i < 10 * N; i++)
            total += round;
        if (total != 10L * N * round)
            return false;
    }
    return true;
}

static bool in_three_dimensions(void)
{
    float most = 0;
    int count = 0, width = opaque(5);
#pragma omp target teams distribute parallel for collapse(3) reduction(max : most)                 \
    reduction(+ : count)
    for (int z = 0; z < 19; z++)
        for (int y = 0; y < 23; y++)
            for (int x = 0; x < width; x++) {
                most = (float)(x + y + z) > most ? (float)(x + y + z) : most;
                count++;
            }
    return most == 44 && count == 19 * 23 * 5;
}

static bool array(void)
{
    int counts[10] = {0}, length = opaque(3);
    float halves[4] = {1, 1, 1, 1}, *part = halves;
#pragma omp target teams distribute parallel for reduction(+ : counts, part[ : length])
    for (int i = 0; i < N; i++) {
        counts[i * 7 % 10]++;
        part[i % 3] += 0.5F;
    }
    return all_equal(counts, 10, N / 10) && 6 * (halves[2] - 1) == N && halves[3] == 1;
}

typedef struct {
    long value;
    int index;
} Best;

#pragma omp declare reduction(best:Best : omp_out =                                                \
                                  omp_in.value > omp_out.value ? omp_in : omp_out)                 \
    initializer(omp_priv = omp_orig)

static bool declared(void)
{
    Best found = {-1, -1};
#pragma omp target teams distribute parallel for reduction(best : found)
    for (int i = 0; i < N; i++)
        if ((i + 1000) % N > found.value)
            found = (Best){(i + 1000) % N, i};
    return found.value == N - 1 && found.index == N - 1001;
}

static bool uneven_rows(void)
{
    static int starts[N + 1], right[N];
    static float terms[20 * N];
    for (int row = 0; row < N; row++)
        starts[row + 1] = starts[row] + row * 7 % 40;
    for (int at = 0; at < starts[N]; at++)
        terms[at] = 0.5F;
#pragma omp target teams distribute parallel for map(to : starts, terms) map(from : right)
    for (int row = 0; row < N; row++) {
        float total = 0;
        for (int at = starts[row]; at < starts[row + 1]; at++)
            total += terms[at];
        right[row] = 2 * total == (float)(row * 7 % 40);
    }
    return all_equal(right, N, 1);
}

static bool scan(void)
{
    static int right[10 * N];
    int total = 0;
#pragma omp target parallel for reduction(inscan, + : total) map(from : right)
    for (int i = 0; i < 10 * N; i++) {
        total += 2;
#pragma omp scan inclusive(total)
        right[i] = total == 2 * i + 2;
    }
    return total == 20 * N && all_equal(right, 10 * N, 1);
}

static bool product(void)
{
    enum { SIZE = 100 };
    static int a[SIZE][SIZE], b[SIZE][SIZE], c[SIZE][SIZE];
    for (int i = 0; i < SIZE; i++)
        for (int j = 0; j < SIZE; j++) {
            a[i][j] = i + j;
            b[i][j] = i == (j + 1) % SIZE;
        }
#pragma omp target teams distribute parallel for collapse(2) map(to : a, b) map(from : c)
    for (int i = 0; i < SIZE; i++)
        for (int j = 0; j < SIZE; j++) {
            int total = 0;
            for (int k = 0; k < SIZE; k++)
                total += a[i][k] * b[k][j];
            c[i][j] = total - i - (j + 1) % SIZE;
        }
    return all_equal((const int *)c, SIZE * SIZE, 0);
}

const Check reduction_checks[] = {{"sum", sum},
                                  {"sum-in-three-dimensions", in_three_dimensions},
                                  {"array-reduction", array},
                                  {"declared-reduction", declared},
                                  {"uneven-rows", uneven_rows},
                                  {"scan", scan},
                                  {"product", product},
                                  {NULL, NULL}};
