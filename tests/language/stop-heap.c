// On request, running out of device heap is an error that names the limit.
// env: OMPICC_HEAP_SIZE=1M OMPICC_HEAP_FULL=stop
// exit: nonzero
// stderr: OMPICC_HEAP_SIZE
#include "case.h"

static int checked(int i, int limit)
{
    volatile char *bytes = malloc(limit * 1000);
    return bytes[i] = 1;
}

int main(void)
{
    int limit = opaque(40), seen[64];
#pragma omp target teams distribute parallel for map(from : seen)
    for (int i = 0; i < 64; i++)
        seen[i] = checked(i, limit);
    puts("the program went on");
    return seen[0] - seen[0];
}
