// exit: nonzero
// stderr: OMPICC_STACK_SIZE
#include "case.h"

static int deepen(int level, const int *above)
{
    int here[4] = {level, *above};
    return level < 0 ? 0 : here[deepen(level + 1, &here[level % 2]) % 4];
}

int main(void)
{
    int results[4];
#pragma omp target teams distribute parallel for map(from : results)
    for (int i = 0; i < 4; i++)
        results[i] = deepen(i, &i);
    printf("went on with %d\n", results[0]);
    return 0;
}
