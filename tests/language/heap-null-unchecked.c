// A fault in a region that calls `malloc` names the heap's limit.
// env: OMPICC_HEAP_SIZE=1M
// exit: nonzero
// stderr: OMPICC_HEAP_SIZE
// modules: cpu cuda
#include "case.h"

int main(void)
{
    int size = opaque(2000000);
#pragma omp target
    *(volatile char *)malloc(size) = 1;
    return 0;
}
