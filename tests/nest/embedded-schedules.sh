#!/bin/bash
# The variant that a large launch wants is the one that --arch has put in the program, also when it
# is tiled. The driver is a stand-in for an sm_80, which runs no kernel.
needs_module cuda
cc -shared -fPIC "$ROOT/tests/modules/parts/stand_in_cuda.c" -o libcuda.so.1
cat >main.c <<'END'
#include "simple-loops.c"
enum { N = 2048 };
static float a[N * N], b[N * N], c[N * N];
int main(void)
{
#pragma omp target data map(alloc : a, b, c)
    {
        saxpy(N * N, 2, a, b);
        multiply(N, a, b, c);
    }
}
END
ompicc --devs=cuda --devopt --arch=sm_80 -I"$HERE/parts" main.c
LD_LIBRARY_PATH=$PWD OMPICC_CACHE_DIR=$PWD/cache OMPICC_TRACE=1 ./a.out 2>trace
same "$(sed -n 's/.* load \(.*\)_l[0-9]* \(from .*\),.*/\1 \2/p' trace | xargs)" \
    'saxpy from the program multiply from the program'
grep -q 'launch saxpy.*(distinct narrow' trace
grep -q 'launch multiply.*(tiled' trace
