// The device's clock moves forward while a region works.
// modules: cpu cuda
#include "case.h"

int main(void)
{
    double seconds = 0;
#pragma omp target map(from : seconds)
    {
        double start = omp_get_wtime();
        for (volatile int i = 0; i < 100000; i++)
            continue;
        seconds = omp_get_wtime() - start + omp_get_wtick();
    }
    CHECK(seconds > 1e-6);
    return finish();
}
