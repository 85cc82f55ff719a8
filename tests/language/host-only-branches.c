// What a constant rules out on the device may hold code that only the host can run.
#include "case.h"

#define ROOT(x) (sizeof(x) == sizeof(long double) ? (double)sqrtl(x) : sqrt(x))

static double measure(double x)
{
    if (omp_is_initial_device()) {
        fclose(fopen("/dev/null", "r"));
        __asm__ volatile("");
        return -1;
    }
    return ROOT(x) + (0 && getenv("HOME")) + (float)(2 * 0.5L);
}

int main(void)
{
    double x = opaque(9), result = 0;
#pragma omp target map(from : result)
    result = measure(x);
    CHECK(result == 4 && measure(x) == -1);
    return finish();
}
