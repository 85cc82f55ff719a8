#!/bin/bash
# A program sees the devices that ompiconf lists for its --devs, even if it has no target region.
# modules: each
cat >count.c <<'END'
#include <omp.h>
#include <stdio.h>
int main(void)
{
    printf("MODULE [%s] provides device(s) :", MODULE);
    for (int device = 0; device < omp_get_num_devices(); device++)
        printf(" %d", device);
}
END
ompicc -c -DMODULE="\"$MODULE\"" count.c
ompicc --devs="$MODULE" count.o
prints "$(ompiconf --devinfo="$MODULE")" ./a.out
