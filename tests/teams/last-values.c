// Conditional and ragged last values, copyprivate arrays, and reductions of unusual extent.
#include "case.h"
#include <complex.h>

struct table {
    int length;
};

int main(void)
{
    int n = opaque(500), found = -1, never = -7, i, j, last = 0;
#pragma omp target parallel for lastprivate(conditional : found, never)
    for (int k = 0; k < n; k++) {
        if (k % 71 == 3)
            found = k;
        if (k > n)
            never = k;
    }
    CHECK(found == 429 && never == -7);

    // The last row is empty.
#pragma omp target teams distribute parallel for collapse(2) lastprivate(last)
    for (i = 0; i < 20; i++)
        for (j = i + 1; j < 20; j++)
            last = 100 * i + j;
    CHECK(last == 1819);

    int agreed = 0;
#pragma omp target parallel num_threads(5) reduction(+ : agreed)
    {
        int mine[3] = {0};
#pragma omp single copyprivate(mine)
        mine[2] = n;
        agreed += mine[2] == n ? 0 : 1;
    }
    CHECK(agreed == 0);

    // Only the device can follow the pointer to this length.
    struct table table = {opaque(6)}, *shape = &table;
    double weights[6] = {1};
    float complex turn = 2;
#pragma omp target teams distribute parallel for map(to : shape[ : 1])                             \
    reduction(+ : weights[ : shape->length]) reduction(* : turn)
    for (int k = 0; k < 600; k++) {
        weights[k % 6] += 0.25;
        turn *= k % 200 ? 1 : I;
    }
    CHECK(weights[0] == 26 && weights[5] == 25 && turn == -2 * I);
    return finish();
}
