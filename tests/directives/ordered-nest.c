// The variables of all the loops that ordered(n) covers are private.
#include "case.h"

int main(void)
{
    int i, j = -1, paths[5][5];
#pragma omp target parallel for ordered(2) map(j)
    for (i = 0; i < 5; i++)
        for (j = 0; j < 5; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
            paths[i][j] = i && j ? paths[i - 1][j] + paths[i][j - 1] : 1;
#pragma omp ordered depend(source)
        }
    CHECK(paths[4][4] == 70 && j == -1);
    return finish();
}
