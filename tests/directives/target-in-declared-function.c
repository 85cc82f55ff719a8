// A `declare target` function with a region in it serves the host, and stops a device that calls it.
// with: parts/launcher.c
// out: 46
// stderr: the 'target data' on line 4, in 'launch', cannot run on a device
// exit: nonzero
#include <stdio.h>

int launch(int value);
#pragma omp declare target enter(launch)

int main(void)
{
    int result = launch(1);
    printf("%d\n", result);
    fflush(stdout);
#pragma omp target map(result)
    result = launch(result);
    return 0;
}
