// tile, reverse and interchange give the order that they name, and compose with loop constructs.
#include "case.h"

#define EDGE 2

static void check_order(const int *got, const int *want, int count)
{
    for (int i = 0; i < count; i++)
        CHECK(got[i] == want[i]);
}

int main(void)
{
    int rows = opaque(3), tiled[9], reversed[4], swapped[6], hits[7][10] = {{0}};

#pragma omp target map(from : tiled, reversed, swapped)
    {
        int next = 0;
#pragma omp tile sizes(EDGE, EDGE)
        for (int i = 0; i < rows; i++)
            for (int k = 2; k >= 0; k--)
                tiled[next++] = 10 * i + k;
        next = 0;
#pragma omp reverse
        for (int i = 1; i < 14; i += 3) {
            if (i == 7)
                continue;
            reversed[next++] = i;
        }
        next = 0;
#pragma omp interchange
        for (int i = 0; i < rows; i++)
            for (int k = 0; k < 2; k++)
                swapped[next++] = 10 * i + k;
    }
    check_order(tiled, (int[]){2, 1, 12, 11, 0, 10, 22, 21, 20}, 9);
    check_order(reversed, (int[]){13, 10, 4, 1}, 4);
    check_order(swapped, (int[]){0, 10, 20, 1, 11, 21}, 6);

    for (int backwards = 0; backwards < 2; backwards++) {
#pragma omp target map(from : reversed)
        {
            int next = 0;
#pragma omp metadirective when(user = {condition(backwards)} : reverse) otherwise(tile sizes(3))
            for (int i = 5; i < 9; i++)
                reversed[next++] = i;
        }
        CHECK(reversed[0] == (backwards ? 8 : 5) && reversed[3] == (backwards ? 5 : 8));
    }

    int i, k;
#pragma omp target teams distribute parallel for collapse(2)
#pragma omp tile sizes(3, 4)
    for (i = 0; i < 7; i++)
        for (k = 0; k < 10; k++)
            hits[i][k] += 1;
#pragma omp target parallel for
#pragma omp unroll partial(4)
    for (int cell = 0; cell < 70; cell++)
        hits[cell / 10][cell % 10] += cell;
    for (int cell = 0; cell < 70; cell++)
        CHECK(hits[cell / 10][cell % 10] == cell + 1);
    return finish();
}
