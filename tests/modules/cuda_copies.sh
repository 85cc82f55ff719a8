#!/bin/bash
# The CUDA module's copies and contexts, against a driver that puts off what it may.
needs_module cuda
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
build_exercise
use_cuda_stand_in
./exercise "$PREFIX/lib/ompicc/cuda.so" --no-kernel
ompicc --devs=cuda "$HERE/parts/partly_pinned.c" -ldl
prints right ./a.out

# One thread takes turns on two GPUs, while it has chosen the first for its own calls.
cat >turns.c <<'END'
#include <omp.h>
#include <stdio.h>
int cuCtxGetCurrent(void **context);
int main(void)
{
    void *chosen = NULL, *current;
    int values[1000] = {7};
    for (int turn = 0; turn < 4; turn++) {
#pragma omp target map(values) device(turn % 2)
        values[1] = 0;
        cuCtxGetCurrent(turn ? &current : &chosen);
    }
    puts(values[0] == 7 && current == chosen ? "right" : "wrong");
}
END
build_toolkit toolkit 16 80
ompicc --devs=cuda --devopt --no-prebuild turns.c ./libcuda.so.1
prints right env STAND_IN_GPUS=2 CUDA_HOME=toolkit OMPICC_CACHE_DIR=/dev/null ./a.out
