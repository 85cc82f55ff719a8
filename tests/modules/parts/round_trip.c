/* Sends arrays of three sizes to the device and back, and says whether they survived. With
 * COMPUTES, a kernel changes them in between. */
#include <stdio.h>
#include <stdlib.h>

static int survives(int count)
{
    int *values = malloc(count * sizeof *values), right = 0;
    for (int i = 0; i < count; i++)
        values[i] = i;
#pragma omp target enter data map(to : values[:count])
    for (int i = 0; i < count; i++)
        values[i] = -1;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < count; i++)
        values[i] += COMPUTES;
#pragma omp target exit data map(from : values[:count])
    while (right < count && values[right] == right + COMPUTES)
        right++;
    free(values);
    return right == count;
}

int main(void)
{
    puts(survives(10) && survives(30000) && survives(500000) ? "right" : "wrong");
    return 0;
}
