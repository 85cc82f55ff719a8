// Functions of another file that share a library function's name, but not its prototype, are called.
// with: parts/namesakes.c
// flags: -fno-builtin
#include "parts/namesakes.h"
#include <omp.h>

int main(void)
{
    double sum = 16;
    int on_host = 1;
#pragma omp target map(sum, on_host)
    {
        sum = sqrt(sum) + cabs((Pair){300, 400}) + finite(2) + powi(9, 2);
        on_host = omp_is_initial_device();
    }
    return on_host || sum != 4 + 700 + 42 + 7;
}
