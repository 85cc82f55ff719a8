// The `align` modifier of an `allocate` clause holds for a private copy.
#include "case.h"

int main(void)
{
    char first = 1, second = 2;
    int misses = 0;
#pragma omp target parallel firstprivate(first, second) allocate(align(64) : first, second)        \
    reduction(+ : misses)
    {
        char *volatile addresses[] = {&first, &second};
        for (int i = 0; i < 2; i++)
            misses += (unsigned long)addresses[i] % 64 != 0 || *addresses[i] != i + 1;
    }
    CHECK(misses == 0);
    return finish();
}
