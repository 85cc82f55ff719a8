/* The smallest useful kernel: one loop, shared among all of a device's threads.
 *
 *     ompicc --devs=opencl saxpy.c && ./a.out     The kernel is left in saxpy_ompicc_01.cl.
 */
#include <stdio.h>
#include <stdlib.h>

static void saxpy(int n, float a, const float *x, float *y)
{
    /* A pointer does not say how much lies behind it, so each map names a section, [start:count].
     * `to` copies in, `tofrom` in and out. Scalars such as `n` and `a` need no clause. */
#pragma omp target teams distribute parallel for map(to : x[0 : n]) map(tofrom : y[0 : n])
    for (int i = 0; i < n; i++)
        y[i] += a * x[i];
}

int main(void)
{
    int n = 1000000;
    float *x = malloc(n * sizeof *x), *y = malloc(n * sizeof *y);
    for (int i = 0; i < n; i++) {
        x[i] = (float)i;
        y[i] = 1;
    }

    saxpy(n, 2, x, y);

    printf("y[0] = %.0f, y[n-1] = %.0f\n", y[0], y[n - 1]); // out: y[0] = 1, y[n-1] = 1999999
    free(x);
    free(y);
    return 0;
}
