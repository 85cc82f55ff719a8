// An array that the device stack cannot hold is an error that names the limit.
// exit: nonzero
// stderr: OMPICC_STACK_SIZE
#include "case.h"

static int checked(int i, int limit)
{
    volatile char bytes[i == limit ? 1L << 36 : 1];
    return bytes[0] = 1;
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
