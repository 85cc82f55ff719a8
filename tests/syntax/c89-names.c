/* Words that later standards took are ordinary names in C89. */
#include <omp.h>
#include <stdio.h>

static int restrict(int inline)
{
    int asm = 2, typeof = 3, constexpr = 4;
    return inline * asm + typeof * constexpr;
}

int main(void)
{
    int result = 0;
#pragma omp target map(result)
    result = restrict(5) + omp_is_initial_device();
    printf("%d\n", result);
    return 0;
}

#if 0
// flags: -ansi
// out: 22
#endif
