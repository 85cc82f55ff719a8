#!/bin/bash
# The cpu module's kernels of a file with many regions are compiled in parts. These share the file's
# globals and functions, and the object does not depend on how many jobs made it.
# modules: cpu
cat >regions.c <<'END'
#include <omp.h>
#include <stdio.h>

#pragma omp declare target
static int calls;
static const int weights[] = {1, 2, 3, 4};
static const void *seen;
int weigh(int index)
{
    calls++;
    return weights[index % 4];
}
static int twice(int value) { return 2 * value; }
int (*scale)(int) = twice;
#pragma omp end declare target

#define REGION                                                                                     \
    _Pragma("omp target map(total)") {                                                             \
        total += omp_is_initial_device() || (seen && seen != weights) ? 1000 : scale(weigh(calls)); \
        seen = weights;                                                                            \
    }
#define FOUR REGION REGION REGION REGION

int main(void)
{
    int total = 0;
    FOUR FOUR FOUR
#pragma omp target update from(calls)
    printf("%d %d\n", calls, total);
}
END

same "$(ompicc -v --devs=cpu -O2 -g --devopt -j1 -c regions.c 2>&1 | grep -c 'cpu[0-9]\.c')" 4
mv regions.o serial.o
ompicc --devs=cpu -O2 -g --devopt -j4 -c regions.c
cmp serial.o regions.o
ompicc --devs=cpu regions.o
prints '12 60' ./a.out
prints '12 60' env OMPICC_CHECK=1 ./a.out

ompicc --devs=cpu -O2 -flto regions.c
prints '12 60' ./a.out
ompicc --devs=cpu -O2 -S regions.c
ompicc --devs=cpu regions.s
prints '12 60' ./a.out
ompicc --devs=cpu -K -c regions.c
same "$(grep -c '^OMPICC_HIDDEN void main_' regions_ompicc_cpu.c)" 12
