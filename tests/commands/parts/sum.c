/* Prints 4950 from two regions, or less if either ran on the host. */
#include <omp.h>
#include <stdio.h>

int main(void)
{
    int values[100], sum = 0;
#pragma omp target teams distribute parallel for map(from : values)
    for (int i = 0; i < 100; i++)
        values[i] = omp_is_initial_device() ? 0 : i;
#pragma omp target teams distribute parallel for map(to : values) reduction(+ : sum)
    for (int i = 0; i < 100; i++)
        sum += omp_is_initial_device() ? 0 : values[i];
    printf("%d\n", sum);
    return 0;
}
