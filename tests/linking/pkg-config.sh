#!/bin/bash
# With pkg-config's options, or ompiconf's, gcc compiles calls of the device routines and links.
# modules: each
needs pkg-config
ompicc --devs="$MODULE" -c "$HERE"/parts/{total,weights}.c
cat >main.c <<'END'
#include <omp.h>
#include <stdio.h>
long total(int scale);
int main(void)
{
    printf("%ld %d\n", total(1), omp_get_num_devices() > 0);
}
END
PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config --cflags --libs ompicc |
    xargs gcc main.c total.o weights.o
prints '4841 1' ./a.out

ompiconf --cflags | xargs gcc -c main.c
ompiconf --libs | xargs gcc main.o total.o weights.o
prints '4841 1' ./a.out
