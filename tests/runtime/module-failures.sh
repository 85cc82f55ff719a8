#!/bin/bash
# Each operation of a module fails in turn: the program says so with a place, or is right.
export REAL_MODULE=$PREFIX/lib/ompicc/cpu.so
cp -r "$PREFIX" prefix
cat >double.c <<'END'
#include <stdio.h>
int factor = 2;
#pragma omp declare target(factor)
int main(void)
{
    static int values[10000] = {[9999] = 21};
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 10000; i++)
        values[i] *= factor;
#pragma omp target
    printf("%d ", values[9999]);
    printf("%d\n", values[9999]);
}
END
prefix/bin/ompicc --devs=cpu double.c -o double
cc -shared -fPIC -I"$ROOT/runtime/include" "$HERE/parts/stand-in-module.c" -o prefix/lib/ompicc/cpu.so

for ((call = 1; ; call++)); do
    if FAIL_CALL=$call ./double >printed 2>said; then
        same "$(cat printed)" "42 42"
        grep -q injected said || break
    else
        grep -Eq '^double.c:(7|10): error: cannot .* on device 0 .*: the stand-in refused$' said
    fi
done
((call > 10))
