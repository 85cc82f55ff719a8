#!/bin/bash
# What a kernel only reads is not copied back, whatever its map says. What it may write is.
# modules: each
cat >sum.c <<'END'
#include <stdio.h>
#include <stdint.h>
static int a[5000] = {1, 2, 3}, b[5000], c[5000];
int main(void)
{
    int *alias = c + 1;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 3; i++)
        b[i] = a[i];
#pragma omp target
    *alias = c[0] + 5;
    printf("%d %d ", b[2], c[1]);
#pragma omp target
    *(int *)((uintptr_t)c + sizeof(int)) = 6;
    printf("%d\n", c[1]);
}
END
ompicc -O2 --devs="$MODULE" sum.c -o sum
OMPICC_TRACE=1 prints "3 5 6" ./sum 2>trace
same "$(grep -o "'.' to the host" trace | cut -c2 | xargs)" "b c c"
