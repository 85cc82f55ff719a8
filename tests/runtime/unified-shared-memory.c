/* With shared memory nothing needs a map, and a map makes no second copy. */
// modules: cpu
#include "case.h"

#pragma omp requires unified_shared_memory

int scale = 2;
#pragma omp declare target(scale)

int main(void)
{
    int *values = calloc(10, sizeof *values), mapped[1] = {0};
    scale = 3;
#pragma omp target map(to : mapped)
    mapped[0] = values[4] = scale;
    CHECK(values[4] == 3 && mapped[0] == 3);
    free(values);
    return finish();
}
