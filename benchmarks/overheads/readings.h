/* What these programs print: one line of NAME VALUE for each reading. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COUNT = 1000 };

/* Each program doubles the numbers below COUNT. The clock is the one that its parent reads. */
static inline void report_first_result(const int *doubled)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (doubled[COUNT - 1] != 2 * (COUNT - 1))
        exit(EXIT_FAILURE);
    printf("result %.6f\n", now.tv_sec + now.tv_nsec * 1e-9);
}

/* What is in use on the first NVIDIA GPU, if there is one. Asking takes a CUDA context, which is
 * then part of every reading alike. */
static inline void report_device_memory(const char *name)
{
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY), *context;
    if (!driver)
        return;
    int (*start)(unsigned) = dlsym(driver, "cuInit");
    int (*retain)(void **, int) = dlsym(driver, "cuDevicePrimaryCtxRetain");
    int (*choose)(void *) = dlsym(driver, "cuCtxSetCurrent");
    int (*ask)(size_t *, size_t *) = dlsym(driver, "cuMemGetInfo_v2");
    size_t unused, total;
    if (!start(0) && !retain(&context, 0) && !choose(context) && !ask(&unused, &total))
        printf("%s %zu\n", name, total - unused);
}
