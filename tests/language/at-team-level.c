// What lives on the device stack or heap, or is printed, in a team's sequential code happens once
// and is shared with the threads of the parallel regions inside.
// out: team 1 has 6 values
#include "case.h"
#include <assert.h>
#include <complex.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>

enum { TEAMS = 3, ROUNDS = 200 };

static int add(int count, ...)
{
    va_list arguments;
    va_start(arguments, count);
    int total = 0;
    while (count--)
        total += va_arg(arguments, int);
    va_end(arguments);
    return total;
}

static int fill(int n, int first)
{
    int square[n][n];
#pragma omp parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            square[i][j] = first + i * j;
    return square[n - 1][n - 1];
}

int main(void)
{
    long got[TEAMS][6] = {0};
    int base = opaque(5);
#pragma omp target teams distribute map(got)
    for (int t = 0; t < TEAMS; t++) {
        int n = base + t, *heap = calloc(n, sizeof *heap), *literal = (int[8]){t};
        struct {
            unsigned low : 4, high : 20;
        } bits = {t, 1000};
        atomic_int hits = 0;
        double complex z = t * I;
        char name[16];
        snprintf(name, sizeof name, "team %d", t);
        if (t == 1)
            printf("%s has %d values\n", name, n);

        for (int round = 0; round < ROUNDS; round++) {
            long values[n + round % 2];
            memset(values, 0, sizeof values);
#pragma omp parallel for
            for (int i = 0; i < n; i++) {
                int own[i + 1];
                own[i] = add(2, i, bits.low);
                assert(name[5] == '0' + t);
                values[i] += own[i];
                heap[i]++;
                literal[i] += 1;
                atomic_fetch_add(&hits, 1);
            }
            if (round % 3 == 0)
                continue;
            got[t][0] += values[n - 1];
            bits.high++;
            z *= I;
        }
        got[t][1] = heap[n - 1] + literal[0];
        got[t][2] = hits;
        got[t][3] = bits.high;
        got[t][4] = creal(z);
        got[t][5] = fill(n, t);
        free(heap);
    }

    for (int t = 0; t < TEAMS; t++) {
        int n = base + t, counted = ROUNDS * 2 / 3;
        CHECK(got[t][0] == counted * (n - 1 + t) && got[t][1] == 2 * ROUNDS + t);
        CHECK(got[t][2] == ROUNDS * n && got[t][3] == 1000 + counted && got[t][4] == -t);
        CHECK(got[t][5] == t + (n - 1) * (n - 1));
    }
    return finish();
}
