#!/bin/bash
# A global with no directive follows the host, from whichever file or library a region reaches it.
# modules: each
cat >inner.c <<'END'
static int offset = 1, calls;
static const char *unit = "m";
int pool[4], *cursor = pool;
void configure(void)
{
    offset = 100;
    unit = "km";
}
int count_calls(void)
{
    return calls;
}
#pragma omp declare target
int shift(int x)
{
    calls++;
    *cursor++ = x;
    return x + offset + (unit[0] == 'k');
}
#pragma omp end declare target
END
cat >outer.c <<'END'
int factor = 1, limit = 1;
#pragma omp declare target
int shift(int x);
static int bound(int x)
{
    return x < limit ? x : limit;
}
int (*const filters[])(int) = {bound};
int scale(int x)
{
    return shift(factor * x);
}
#pragma omp end declare target
END
cat >main.c <<'END'
#include <stdio.h>
extern int factor, limit, pool[4];
void configure(void);
int count_calls(void);
#pragma omp declare target
int scale(int x);
extern int (*const filters[])(int);
#pragma omp end declare target
int main(void)
{
    int got[3];
    for (int i = 0; i < 2; i++) {
        factor = 6 + i;
#pragma omp target map(from : got[i])
        got[i] = scale(7);
        configure();
    }
    limit = 5;
#pragma omp target map(from : got[2])
    got[2] = filters[0](9);
    printf("%d %d %d %d %d\n", got[0], got[1], got[2], count_calls(), pool[1]);
}
END
ompicc --devs="$MODULE" -Werror -O2 -fPIC -c main.c outer.c inner.c
ompicc main.o outer.o inner.o
prints '43 150 5 2 49' ./a.out
OMPICC_CHECK=1 prints '43 150 5 2 49' ./a.out
ompicc -shared outer.o inner.o -o libscale.so
ompicc main.o ./libscale.so
prints '43 150 5 2 49' ./a.out
