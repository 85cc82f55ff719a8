// Reductions of 64-bit numbers need no 64-bit atomics.
// modules: opencl
// env: OMPICC_OPENCL_MASK=long-atomics
#include "case.h"

int main(void)
{
    int n = opaque(100000);
    long total = 0;
    double halves = 0;
#pragma omp target teams distribute parallel for reduction(+ : total, halves)
    for (int i = 0; i < n; i++) {
        total += (long)i << 20;
        halves += i * 0.5;
    }
    CHECK(total == 4999950000L << 20 && halves == 2499975000.0);
    return finish();
}
