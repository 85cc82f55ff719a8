#!/bin/bash
# One source under two sets of macros gives two kernels and two static variables.
# modules: each
ompicc --devs="$MODULE" -c -DNAME=ones -DSTEP=1 "$HERE/parts/generic.c" -o ones.o
ompicc --devs="$MODULE" -c -DNAME=tens -DSTEP=10 "$HERE/parts/generic.c" -o tens.o
cat >main.c <<'END'
#include <stdio.h>
int ones(void), tens(void);
int main(void)
{
    ones(), tens(), tens();
    printf("%d %d\n", ones(), tens());
}
END
ompicc main.c ones.o tens.o
prints '2 30' ./a.out
