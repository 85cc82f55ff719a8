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

# Kbuild's way, and the environment's. Neither may name a file of ours.
ompicc "${options[@]}" -Wp,-MMD,passed.d -c app.c
same "$(<passed.d)" "app.o: $rule"
DEPENDENCIES_OUTPUT=variable.d ompicc "${options[@]}" -c app.c
same "$(<variable.d)" "app.o: $rule"

ompicc --devs=cpu --std c99 --include-directory include --define-macro EXTRA=2 --compile app.c \
    -aux-info prototypes -Xarch_host -O1 --no-cuda-version-check
grep -q 'extern int main' prototypes
ompicc "${options[@]}" -E -fdirectives-only app.c -o app.i
ompicc --devs=cpu -fpreprocessed -fdirectives-only -flto -S app.i
ompicc -flto app.s
./a.out

echo '#pragma message "once"' >>app.c
same "$(ompicc "${options[@]}" -c app.c 2>&1 | grep -c 'note:')" 1

# What shapes the output of -E does not touch a compilation.
contains "$(ompicc -E -C - <<<'/* kept */')" '/* kept */'
printf '\n\n/* a comment */\n#pragma omp target\n' | cat app.c - >stray.c
for option in -C -CC -P -dM -Wp,-P; do
    ompicc "${options[@]}" -w "$option" app.c
    ./a.out
    fails_with stray.c:13: ompicc "${options[@]}" "$option" -c stray.c
done
