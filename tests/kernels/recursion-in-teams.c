// Recursion from a team's sequential code, from its threads, and around constructs of its own.
#include "case.h"

static int fibonacci(int n)
{
    int a, b;
    if (n < 2)
        return n;
#pragma omp task shared(a)
    a = fibonacci(n - 1);
#pragma omp task shared(b)
    b = fibonacci(n - 2);
#pragma omp taskwait
    return a + b;
}

/* Halves a row until one sum is left. */
static void fold(int *row, int length)
{
    if (length == 1)
        return;
#pragma omp parallel for
    for (int i = 0; i < length / 2; i++)
        row[i] += row[i + length / 2];
    fold(row, length / 2);
}

int main(void)
{
    enum { TEAMS = 3, LENGTH = 8 };
    int sums[TEAMS];
#pragma omp target teams distribute map(from : sums)
    for (int team = 0; team < TEAMS; team++) {
        int row[LENGTH], factor = fibonacci(team + 3);
#pragma omp parallel for
        for (int i = 0; i < LENGTH; i++)
            row[i] = factor * fibonacci(i);
        fold(row, LENGTH);
        sums[team] = row[0];
    }
    CHECK(sums[0] == 2 * 33 && sums[1] == 3 * 33 && sums[2] == 5 * 33);
    return finish();
}
