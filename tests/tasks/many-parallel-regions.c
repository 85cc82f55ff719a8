// Parallel regions follow one another while work is deferred inside them and around them.
#include "case.h"

enum { ROUNDS = 300 };

int main(void)
{
    int inside = 0, outside = 0;
    for (int round = 0; round < ROUNDS; round++) {
#pragma omp target nowait map(outside) depend(inout : outside)
        outside++;
#pragma omp parallel num_threads(2)
#pragma omp masked
#pragma omp target nowait map(inside)
        inside++;
    }
#pragma omp taskwait
    CHECK(inside == ROUNDS && outside == ROUNDS);
    return finish();
}
