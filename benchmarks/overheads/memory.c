/* Maps arrays of many sizes and reads the memory in use. Then it launches a small region that maps
 * and reduces as often as its argument says, and reads the memory early on and at the end. */
#include "readings.h"

#include <unistd.h>

static void report_host_memory(const char *name)
{
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    if (file && fscanf(file, "%*d %ld", &pages) == 1)
        printf("%s %ld\n", name, pages * sysconf(_SC_PAGESIZE));
    if (file)
        fclose(file);
}

/* From 1 kB to 400 MB, about 2 GB in all. */
static void map_arrays(void)
{
    size_t mapped = 0;
    for (size_t size = 1000; size < 400000000; size += size / 5) {
        char *array = malloc(size);
#pragma omp target enter data map(alloc : array[ : size])
#pragma omp target
        array[size - 1] = 1;
        mapped += size;
    }
    printf("mapped %zu\n", mapped);
}

static void launch(long times)
{
    for (long time = 0; time < times; time++) {
        int values[64] = {1}, sum = 0;
#pragma omp target teams distribute parallel for map(to : values) reduction(+ : sum)
        for (int i = 0; i < 64; i++)
            sum += values[i];
        if (sum != 1)
            exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv)
{
    long times = atol(argv[argc - 1]);
    map_arrays();
    report_device_memory("used");
    launch(times / 100);
    report_host_memory("host_early");
    report_device_memory("device_early");
    launch(times - times / 100);
    report_host_memory("host_late");
    report_device_memory("device_late");
    return 0;
}
