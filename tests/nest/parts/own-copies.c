/* Atomic additions to a short array, to one that is too long to copy, and below a pointer. */
#include "case.h"

#include <stdlib.h>

enum { COUNT = 1 << 20, SHORT = 37, LONG = 1 << 19, BELOW = 5 };

static int place(int i, int length)
{
    return (int)((unsigned)i * 2654435761U % (unsigned)length);
}

static void deposit(int count, int *tally, double *mesh)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < count; i++) {
#pragma omp atomic
        tally[place(i, SHORT) - BELOW]++;
#pragma omp atomic
        mesh[place(i, LONG)] -= i % 7;
    }
}

int main(void)
{
    static const int counts[] = {0, 1, COUNT - 1};
    int tally[SHORT] = {0}, wrong = 0;
    double *mesh = calloc(LONG, sizeof *mesh);
#pragma omp target data map(tally, mesh[ : LONG])
    for (int round = 0; round < 3; round++)
        deposit(counts[round], tally + BELOW, mesh);
    for (int round = 0; round < 3; round++)
        for (int i = 0; i < counts[round]; i++) {
            tally[place(i, SHORT)]--;
            mesh[place(i, LONG)] += i % 7;
        }
    for (int i = 0; i < LONG; i++)
        wrong += tally[i % SHORT] != 0 || mesh[i] != 0;
    free(mesh);
    CHECK(wrong == 0);
    return finish();
}
