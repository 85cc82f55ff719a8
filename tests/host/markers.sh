#!/bin/bash
# What only device code needs is taken from an archive, or is missed, whatever else the link drops.
cat > main.c <<'END'
#include <stdio.h>
int helper(int);
extern int bias;
#pragma omp declare target(helper, bias)
static int on_host(int value) { return value; }
#pragma omp declare variant(on_host) match(device = {kind(host)})
int helper(int);
static int twice(int value) { return 2 * helper(value); }
int main(void)
{
    int result;
#pragma omp target map(from : result)
    result = twice(20);
    printf("%d\n", result);
}
END
cat > helper.c <<'END'
#pragma omp declare target
int bias = 1;
int helper(int value) { return value + bias; }
#pragma omp end declare target
END
for flags in '' '-flto' '-ffunction-sections -fdata-sections -fvisibility=hidden -Wl,--gc-sections'; do
    read -ra options <<< "-O2 --devs=$MODULE $flags"
    ompicc "${options[@]}" -c helper.c
    rm -f libhelper.a
    gcc-ar rcs libhelper.a helper.o
    ompicc "${options[@]}" main.c libhelper.a
    prints 42 ./a.out
    fails_with "'helper'" ompicc "${options[@]}" main.c
done
