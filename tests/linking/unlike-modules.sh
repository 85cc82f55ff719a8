#!/bin/bash
# Files may be compiled for different modules. The program then uses those that all of them have.
# modules: opencl
cat >half.c <<'END'
#pragma omp declare target
int half(int whole)
{
    return whole / 2;
}
#pragma omp end declare target
END
cat >main.c <<'END'
#include <omp.h>
#include <stdio.h>
#pragma omp declare target
int half(int whole);
#pragma omp end declare target
int main(void)
{
    for (int device = 0; device < omp_get_num_devices(); device++)
#pragma omp target device(device)
        printf("%d\n", half(84));
}
END
ompicc -c main.c
ompicc --devs=opencl -c half.c
ompicc main.o half.o
prints "$(ompiconf --devinfo=opencl | grep -oP '\d+' | sed 's/.*/42/')" ./a.out

ompicc --devs=cpu main.o half.o
fails_with "'half' is called on the cpu module, but half.c was compiled with a --devs" ./a.out
