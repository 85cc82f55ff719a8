#!/bin/bash
# A weak definition holds on the device until another file has a strong one.
# modules: each
cat >main.c <<'END'
#include <stdio.h>
#pragma weak by_pragma
#pragma omp declare target
__attribute__((weak)) const int constant = 1;
__attribute__((weak)) int hook(void)
{
    return 1;
}
int by_pragma(void)
{
    return 1;
}
int through(void)
{
    return hook();
}
int (*stored)(void) = hook;
#pragma omp end declare target
int main(void)
{
#pragma omp target
    printf("%d %d %d %d\n", constant, stored == hook ? stored() : 0, by_pragma(), through());
}
END
cat >strong.c <<'END'
#pragma omp declare target
const int constant = 2;
int hook(void)
{
    return 3;
}
int by_pragma(void)
{
    return 4;
}
#pragma omp end declare target
END
ompicc --devs="$MODULE" -O2 -c main.c strong.c
ompicc main.o
prints '1 1 1 1' ./a.out
ompicc main.o strong.o
prints '2 3 4 3' ./a.out
OMPICC_CHECK=1 prints '2 3 4 3' ./a.out
