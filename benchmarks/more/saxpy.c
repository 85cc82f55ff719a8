/* A first offload: `target parallel for` with no `teams`, on floats. */
#include "formulas.h"

static void saxpy(int n, float a, const float *x, const float *y, float *z)
{
#pragma omp target parallel for
    for (int i = 0; i < n; i++)
        z[i] = a * x[i] + y[i];
}

int main(int argc, char **argv)
{
    int n = PICK(1 << 22, 1 << 26), right = 1;
    float *x = random_floats(n), *y = random_floats(n), *z = malloc(n * sizeof *z);
    double seconds;
#pragma omp target data map(to : x[ : n], y[ : n]) map(from : z[ : n])
    MEASURE(seconds, saxpy(n, 2.5f, x, y, z));
    for (int i = 0; i < n; i++)
        right &= near(z[i], 2.5f * x[i] + y[i], 1e-6);
    return report("saxpy", seconds, right);
}
