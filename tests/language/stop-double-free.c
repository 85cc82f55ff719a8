// Freeing a block twice stops the program, instead of handing the block to two threads later.
// exit: nonzero
// stderr: 'free' was called twice
#include "case.h"

int main(void)
{
    void *blocks[2];
#pragma omp target map(from : blocks)
    blocks[0] = blocks[1] = aligned_alloc(128, 4000);
    for (int i = 0; i < opaque(2); i++) {
#pragma omp target map(to : blocks)
        free(blocks[i]);
    }
    return 0;
}
