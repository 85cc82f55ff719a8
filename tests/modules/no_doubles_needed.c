// A kernel that only mentions doubles runs on a device without them, and draws no warning.
// modules: opencl
// env: OMPICC_OPENCL_MASK=doubles
// out: 1.5
#include <math.h>
#include <stdio.h>

#include "case.h"

int main(void)
{
    float x[2] = {3, -5};
    double from[2] = {0.1, 0.2}, to[2];
#pragma omp target teams distribute parallel for map(from : to)
    for (int i = 0; i < 2; i++) {
        x[i] = x[i] > 0.25 ? x[i] * 0.5 : fabs(x[i]);
        to[i] = from[1 - i];
    }
    CHECK(x[0] == 1.5F && x[1] == 5 && to[0] == 0.2 && to[1] == 0.1);
#pragma omp target
    printf("%g\n", x[0]);
    return finish();
}
