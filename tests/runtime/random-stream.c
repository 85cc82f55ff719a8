// A vendor's library that draws random numbers while it builds does not disturb the program's.
// flags: --devopt --no-prebuild
#include "case.h"

int main(void)
{
    srand(7);
    int first = rand(), second = rand(), doubled = 0;
    srand(7);
    CHECK(rand() == first);
#pragma omp target map(from : doubled)
    doubled = first / 2 * 2;
    CHECK(rand() == second && doubled == first / 2 * 2);
    return finish();
}
