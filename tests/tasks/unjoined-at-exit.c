// Work that nothing waits for is finished before the program ends.
// out: first
// out: second
#include "case.h"

int main(void)
{
    int order = finish();
#pragma omp target nowait depend(out : order)
    printf("first\n");
#pragma omp target nowait depend(in : order)
    printf("second\n");
    exit(order);
}
