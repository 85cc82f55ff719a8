// exit: nonzero
// stderr: pointer
#include "case.h"

static int twice(int x)
{
    return 2 * x;
}

int main(void)
{
    int wanted = opaque(0), result = 0;
#pragma omp target map(from : result)
    {
        int (*f)(int) = wanted ? twice : NULL;
        result = f(4);
    }
    printf("went on with %d\n", result);
    return 0;
}
