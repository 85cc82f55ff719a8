/* A reduction, and a function that is called on the device.
 *
 *     ompicc pi.c -lm && ./a.out
 */
#include <math.h>
#include <stdio.h>

/* A function in the same file needs no directive: it is compiled for the device because a region
 * calls it. */
static double height(double x)
{
    return sqrt(1 - x * x);
}

int main(void)
{
    int slices = 1000000;
    double area = 0;

    /* Each thread sums into its own `area`. The sums are combined in a fixed order, so the result
     * is the same from run to run. */
#pragma omp target teams distribute parallel for reduction(+ : area)
    for (int i = 0; i < slices; i++)
        area += height((i + 0.5) / slices) / slices;

    printf("pi is about %.7f\n", 4 * area); // out: pi is about 3.1415927
    return 0;
}
