// dump: repeat
#include <math.h>

void short_body(int n, float *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        a[i] *= 2;
    // shows: with 4 iterations a thread
}

void costly_body(int n, float *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        a[i] = expf(sinf(logf(a[i])));
    // shows: 0. a flat loop
    // lacks: a thread
}
