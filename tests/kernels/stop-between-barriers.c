// One thread stops, deep in a call, while its team waits at a barrier and inside `critical`.
// exit: nonzero
// stderr: stop-between-barriers.c:14
#include "case.h"

#include <assert.h>

typedef struct {
    int value;
} box;

static box checked(int value)
{
    assert(value != 7);
    return (box){value};
}

int main(void)
{
    int total = 0;
#pragma omp target teams num_teams(2) map(total)
    for (int round = 0; round < 3; round++) {
#pragma omp parallel
        {
#pragma omp for
            for (int i = 0; i < 6; i++) {
#pragma omp critical
                total += checked(6 * round + i).value;
            }
#pragma omp barrier
        }
    }
    printf("went on with %d\n", total);
    return 0;
}
