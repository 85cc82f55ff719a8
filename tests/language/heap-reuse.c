// Threads allocate far more in total than the heap holds, and never share a block.
// env: OMPICC_HEAP_SIZE=8M
#include "case.h"
#include <stdint.h>
#include <string.h>

enum { THREADS = 256, ROUNDS = 100 };

static int churn(int thread)
{
    int faults = 0;
    for (int round = 0; round < ROUNDS; round++) {
        int count = 1 + (thread * 7 + round * 13) % 200;
        int *values = calloc(count, sizeof *values);
        char *aligned = aligned_alloc(256, 256);
        for (int i = 0; i < count; i++) {
            faults += values[i] != 0;
            values[i] = thread + i;
        }
        aligned[0] = aligned[255] = (char)thread;
        values = realloc(values, (count + round) * sizeof *values);
        values[count + round - 1] = thread + count + round - 1;
        for (int i = 0; i < count; i++)
            faults += values[i] != thread + i;
        faults += (uintptr_t)aligned % 256 || (uintptr_t)values % 16 || aligned[0] != aligned[255];
        free(values);
        free(aligned);
    }
    free(NULL);
    if (thread % 64 == 0) {
        char *large = malloc(300000);
        large[0] = large[299999] = 1;
        faults += large[0] != large[299999];
        free(large);
    }
    return faults;
}

int main(void)
{
    int faults = 0;
#pragma omp target teams distribute parallel for reduction(+ : faults)
    for (int thread = 0; thread < THREADS; thread++)
        faults += churn(thread);
    CHECK(faults == 0);
    return finish();
}
