#!/bin/bash
# -E, -D, -I and dependency files behave as with cc, and _OPENMP is ours.
prints 202111 ompicc -E -P - <<<_OPENMP
prints _OPENMP ompicc --nomp -E -P - <<<_OPENMP

mkdir include objects
echo '#define BASE 40' >'include/my base.h'
cat >app.c <<'END'
#include "my base.h"
int main(void)
{
    int result = 0;
#pragma omp target map(from : result)
    result = BASE + EXTRA;
    return result != 42;
}
END
options=(--devs=cpu -I include -D EXTRA=2)
rule='app.c include/my\ base.h'
ompicc "${options[@]}" -MMD -MP -c app.c -o objects/app.o
same "$(<objects/app.d)" "objects/app.o: $rule"$'\ninclude/my\\ base.h:'
ompicc "${options[@]}" -MMD -MF deps -MT target -c app.c
same "$(<deps)" "target: $rule"
ompicc "${options[@]}" -MMD app.c -o program
same "$(<program.d)" "program: $rule"
prints "app.o: $rule" ompicc "${options[@]}" -MM app.c
./program
