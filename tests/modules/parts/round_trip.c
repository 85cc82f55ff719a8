/* Sends arrays of three sizes to the device and back, and says whether they survived. With
 * COMPUTES, a kernel changes them in between. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

static int survives(int count)
{
    int *values = malloc(count * sizeof *values), right = 0;
    for (int i = 0; i < count; i++)
        values[i] = i;
#pragma omp target enter data map(to : values[ : count])
    for (int i = 0; i < count; i++)
        values[i] = -1;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < count; i++)
        values[i] += COMPUTES;
#pragma omp target exit data map(from : values[ : count])
    while (right < count && values[right] == right + COMPUTES)
        right++;
    free(values);
    return right == count;
}

/* The block is so large that a GPU gets it back at once. */
static int survives_copy_on_device(void)
{
    int device = omp_get_default_device(), host = omp_get_initial_device(), sent = 42, back = 0;
    char *block = omp_target_alloc(64 << 20, device);
    if (!block) {
        fputs("error: no memory\n", stderr);
        exit(1);
    }
    omp_target_memcpy(block, &sent, sizeof sent, 0, 0, device, host);
    omp_target_memcpy(block, block, sizeof sent, 4096, 0, device, device);
    omp_target_memcpy(&back, block, sizeof back, 0, 4096, host, device);
    omp_target_free(block, device);
    return back == sent;
}

int main(void)
{
    puts(survives(10) && survives(30000) && survives(500000) && survives_copy_on_device()
             ? "right"
             : "wrong");
    return 0;
}
