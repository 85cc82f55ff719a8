#!/bin/bash
# In a loop over mapped data, a launch with a reduction asks the module for one launch and one
# wait, and allocates nothing.
export REAL_MODULE=$PREFIX/lib/ompicc/cpu.so FAIL_CALL=0 TELL_CALLS=1
cp -r "$PREFIX" prefix
cat >dot.c <<'END'
#include <malloc.h>
#include <stdio.h>
int main(void)
{
    static double a[100000] = {1};
    struct { double weight, unused; } options = {2, 0};
    double sum = 0;
    size_t heap = 0;
#pragma omp target data map(to: a)
    for (int round = 0; round < 3; round++) {
        heap = mallinfo2().uordblks;
        fputs("round\n", stderr);
#pragma omp target teams distribute parallel for reduction(+: sum) firstprivate(options)
        for (int i = 0; i < 100000; i++)
            sum += a[i] * options.weight;
    }
    return sum != 6 || mallinfo2().uordblks != heap;
}
END
prefix/bin/ompicc -O2 --devs=cpu dot.c -o dot
cc -shared -fPIC -I"$ROOT/runtime/include" "$HERE/parts/stand-in-module.c" \
    -o prefix/lib/ompicc/cpu.so
./dot 2>calls
same "$(tail -n 6 calls | xargs)" "round launch wait round launch wait"
