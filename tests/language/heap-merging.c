// Freed neighbours serve a request of any size that they add up to, whichever threads freed them.
// env: OMPICC_HEAP_SIZE=4M OMPICC_HEAP_FULL=null
#include "case.h"

enum { KILOBYTE = 1024, HEAP = 4064 * KILOBYTE, COUNT = 20000 };

static int fits(size_t size)
{
    char *volatile block = malloc(size);
    if (block)
        block[0] = block[size - 1] = 1;
    free(block);
    return block != NULL;
}

static void within_one_region(void)
{
    int served = 0, refused = 0;
#pragma omp target map(served, refused)
    {
        char *volatile kept = malloc(16), *volatile blocks[60];
        for (int size = 60 * KILOBYTE; size > 100; size /= 3) {
            for (int i = 0; i < 60; i++)
                blocks[i] = i % 2 ? malloc(size + i) : aligned_alloc(256, size);
            for (int i = 0; i < 60; i++)
                free(blocks[i * 7 % 60]);
            served += fits(HEAP - KILOBYTE);
        }
        refused = !fits(HEAP) + !fits((size_t)1 << 60) + !fits(-1);
        free(kept);
    }
    CHECK(served == 6 && refused == 3);
}

/* A large freed block serves many small requests, and each hole is used again. */
static void holes(void)
{
    static char *blocks[COUNT];
    int missing = 0, large_fits = 0;
#pragma omp target data map(alloc : blocks)
    {
#pragma omp target map(large_fits)
        large_fits = malloc(1) && fits(HEAP - KILOBYTE);
#pragma omp target teams distribute parallel for reduction(+ : missing)
        for (int i = 0; i < COUNT; i++)
            missing += !(blocks[i] = malloc(170));
        CHECK(large_fits && missing == 0);
#pragma omp target teams distribute parallel for
        for (int i = 0; i < COUNT; i += 2)
            free(blocks[i]);
#pragma omp target
        fits(HEAP / 2);
#pragma omp target teams distribute parallel for reduction(+ : missing)
        for (int i = 0; i < COUNT; i += 2)
            missing += !(blocks[i] = malloc(170));
#pragma omp target teams distribute parallel for
        for (int i = 0; i < COUNT; i++)
            free(blocks[i]);
#pragma omp target map(large_fits)
        large_fits = fits(HEAP - KILOBYTE);
    }
    CHECK(large_fits && missing == 0);
}

int main(void)
{
    within_one_region();
    holes();
    return finish();
}
