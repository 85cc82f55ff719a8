// Loops with an `ordered` clause keep their order while a team shares them.
#include "case.h"

#include <string.h>

enum { ROWS = 37, COLUMNS = 530, DEPTH = 3, N = 301 };
static unsigned grid[ROWS][COLUMNS], expected[ROWS][COLUMNS], cube[ROWS][COLUMNS][DEPTH];

static unsigned at(unsigned (*cells)[COLUMNS], int i, int j)
{
    return i < 0 || i >= ROWS || j < 0 || j >= COLUMNS ? 1 : cells[i][j];
}

static unsigned churn(unsigned seed)
{
    for (unsigned round = seed % 50; round; round--)
        seed = seed * 1103515245 + 12345;
    return seed >> 8;
}

static int matches(void)
{
    int same = memcmp(grid, expected, sizeof grid) == 0;
    memset(grid, 0, sizeof grid);
    return same;
}

// A row is one iteration of the shared loop, so one thread carries `last` along it.
static void rows(void)
{
    int owner[ROWS], threads = 0;
    unsigned last = 0;
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            last = expected[i][j] =
                (j ? 3 * last : 0) + at(expected, i - 1, j + 2) + at(expected, i - 2, j + 133);
#pragma omp target parallel for ordered(2) private(last) num_threads(4) map(threads)
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++) {
#pragma omp ordered depend(sink : i - 1, j + 2) depend(sink : i - 2, j + 133)
            last = grid[i][j] =
                (j ? 3 * last : 0) + at(grid, i - 1, j + 2) + at(grid, i - 2, j + 133);
#pragma omp ordered depend(source)
            owner[i] = omp_get_thread_num();
            if (i + j == 0)
                threads = omp_get_num_threads();
        }
    CHECK(matches());
    for (int i = 0; i < ROWS; i++)
        CHECK(owner[i] == i % threads);

#pragma omp target parallel for ordered(2) private(last) num_threads(4) schedule(static, 2)
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++) {
#pragma omp ordered depend(sink : i - 1, j + 2) depend(sink : i - 2, j + 133)
            last = grid[i][j] =
                (j ? 3 * last : 0) + at(grid, i - 1, j + 2) + at(grid, i - 2, j + 133);
#pragma omp ordered depend(source)
            owner[i] = omp_get_thread_num();
        }
    CHECK(matches());
    for (int i = 0; i < ROWS; i++)
        CHECK(owner[i] == i / 2 % threads);
}

static void backwards(void)
{
    unsigned sum = 0, total = 0;
    for (int i = ROWS - 1; i >= 0; i--)
        for (int j = COLUMNS - 1; j >= 0; j--)
            total += expected[i][j] = at(expected, i + 1, j - 1) + 5 * at(expected, i, j + 1);
#pragma omp target parallel for ordered(3) collapse(3) reduction(+ : sum) thread_limit(16)
    for (int i = ROWS - 1; i >= 0; i--)
        for (int j = COLUMNS - 1; j >= 0; j--)
            for (int k = 0; k < DEPTH; k++) {
#pragma omp ordered doacross(sink : i + 1, j - 1, k) doacross(sink : i, j + 1, k)
                cube[i][j][k] = (i + 1 < ROWS && j ? cube[i + 1][j - 1][k] : 1) +
                                5 * (j + 1 < COLUMNS ? cube[i][j + 1][k] : 1);
#pragma omp ordered doacross(source:)
                sum += cube[i][j][k];
            }
    CHECK(sum == DEPTH * total && cube[0][0][DEPTH - 1] == expected[0][0]);
}

static void blocks(void)
{
    unsigned kept[N], chain[N] = {0}, after[N], both[N], hash = 0;
    int count = 0, places = 0, final = 0;
#pragma omp target parallel for ordered schedule(dynamic) lastprivate(final) map(count, final)     \
    thread_limit(8)
    for (int i = 0; i < N; i++) {
        unsigned value = churn(i);
        final = i;
        if (i % 7 == 3)
            continue;
        if (value % 3) {
#pragma omp ordered
            kept[count++] = value;
        }
    }
#pragma omp target parallel for ordered(1) thread_limit(8)
    for (int i = 1; i < N; i++) {
        unsigned value = churn(i);
#pragma omp ordered depend(sink : i - 1)
        unsigned link = chain[i] = 31 * chain[i - 1] + value;
#pragma omp ordered depend(source)
        after[i] = churn(link);
    }
#pragma omp target parallel for ordered map(places) thread_limit(8)
    for (int i = 0; i < N; i++) {
        if (churn(i) % 2) {
#pragma omp ordered
            both[places++] = i;
        } else {
#pragma omp ordered
            both[places++] = i;
        }
    }
    int next = 0;
    for (int i = 0; i < N; i++) {
        if (i % 7 != 3 && churn(i) % 3)
            CHECK(kept[next++] == churn(i));
        hash = i ? 31 * hash + churn(i) : 0;
        CHECK(chain[i] == hash && (!i || after[i] == churn(hash)) && both[i] == (unsigned)i);
    }
    CHECK(next == count && final == N - 1);
}

int main(void)
{
    rows();
    backwards();
    blocks();
    return finish();
}
