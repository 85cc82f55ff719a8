/* Takes blocks of 100 MiB until the device has no more, and says how many it got. Having given them
 * back, it maps as many megabytes as its argument says. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { MEGABYTE = 1 << 20, MOST_BLOCKS = 20 };

int main(int argc, char **argv)
{
    int device = omp_get_default_device(), count = 0;
    void *blocks[MOST_BLOCKS];
    while (count < MOST_BLOCKS && (blocks[count] = omp_target_alloc(100 * MEGABYTE, device)))
        count++;
    for (int i = 0; i < count; i++)
        omp_target_free(blocks[i], device);
    size_t size = strtoul(argv[argc - 1], NULL, 10) * MEGABYTE;
    char *field = malloc(size);
#pragma omp target enter data map(alloc : field[ : size])
    printf("%d\n", count);
    return 0;
}
