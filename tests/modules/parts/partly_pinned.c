/* Sends an array to the device and back, of which the program has pinned the first two stretches. */
#include <dlfcn.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1 << 20, STRETCH = 1 << 16 };

int main(void)
{
    int (*pin)(void *, size_t, unsigned) =
        dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuMemHostRegister_v2");
    int *values = aligned_alloc(4096, COUNT * sizeof *values), right = 0;
    for (int i = 0; i < COUNT; i++)
        values[i] = i;
    /* This also gives the thread a context. */
    omp_target_free(omp_target_alloc(1, 0), 0);
    for (int i = 0; i < 2; i++)
        if (pin(values + i * STRETCH, STRETCH * sizeof *values, 0) != 0)
            return 1;
#pragma omp target enter data map(to : values[1 : COUNT - 1])
    for (int i = 1; i < COUNT; i++)
        values[i] = -1;
#pragma omp target exit data map(from : values[1 : COUNT - 1])
    while (right < COUNT && values[right] == right)
        right++;
    puts(right == COUNT ? "right" : "wrong");
    return 0;
}
