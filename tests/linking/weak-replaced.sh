#!/bin/bash
# A region never uses a weak definition that the linker has replaced by one for the host alone.
# modules: each
cat >main.c <<'END'
#include <stdio.h>
__attribute__((weak)) const int undeclared = 1;
#pragma omp declare target
__attribute__((weak)) int declared = 1;
int through_other_file(void);
#pragma omp end declare target
__attribute__((weak)) int hook(void)
{
    return 1;
}
int usual(void)
{
    return 1;
}
int aliased(void) __attribute__((weak, alias("usual")));
static int read_undeclared(void)
{
    return undeclared;
}
int main(int count, char **arguments)
{
    int got = 0;
    (void)count;
    switch (arguments[1][0]) {
    case 'h':
#pragma omp target map(from : got)
        got = hook();
        break;
    case 'a':
#pragma omp target map(from : got)
        got = aliased();
        break;
    case 'd':
#pragma omp target map(from : got)
        got = declared;
        break;
    case 'u':
#pragma omp target map(from : got)
        got = read_undeclared();
        break;
    case 'o':
#pragma omp target map(from : got)
        got = through_other_file();
    }
    printf("%d\n", got);
}
END
cat >other.c <<'END'
#pragma omp declare target
__attribute__((weak)) int other(void)
{
    return 1;
}
int through_other_file(void)
{
    return other();
}
#pragma omp end declare target
END
cat >strong.c <<'END'
const int undeclared = 2;
int declared = 2;
int hook(void) { return 2; }
int aliased(void) { return 2; }
int other(void) { return 2; }
END
ompicc --devs="$MODULE" -O2 -fPIC -c main.c other.c strong.c
ompicc main.o other.o
for name in hook aliased declared undeclared other; do
    prints 1 ./a.out $name
done
ompicc main.o other.o strong.o
prints 2 ./a.out undeclared
for name in hook aliased declared other; do
    fails_with "'$name' in" ./a.out $name
done

# An executable that takes the address of a library's function does not replace it.
echo 'int other(void); int (*taken(void))(void) { return other; }' >taker.c
ompicc -shared other.o -o libother.so
ompicc -fno-pie -no-pie main.o taker.c ./libother.so
prints 1 ./a.out other

ompicc --devs="$MODULE" -O2 -flto main.c other.c strong.c 2>said
same "$(<said)" ''
fails_with "'hook' in" ./a.out hook
