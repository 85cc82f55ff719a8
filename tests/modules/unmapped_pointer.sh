#!/bin/bash
# When a GPU's kernel fails, the pointers to host memory that it may have gone through are named.
needs_module cuda
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_cuda_stand_in
build_toolkit toolkit 16 80
export CUDA_HOME=$PWD/toolkit OMPICC_CACHE_DIR=$PWD/cache
cat >main.c <<'END'
#include <stdlib.h>
int main(void)
{
    int *values = calloc(8, sizeof *values), *tested = values;
    struct {
        int *cells;
    } grid = {values};
#pragma omp target enter data map(alloc : grid)
#pragma omp target
    values[0] = grid.cells[0] + !tested;
}
END
ompicc --devs=cuda --devopt --no-prebuild -w main.c
same "$(./a.out 2>&1)" ''
status=0
env STAND_IN_FAIL=command ./a.out 2>said || status=$?
same $status 1
same "$(grep -o "through '[a-z.]*'" said | xargs)" 'through values through grid.cells'
contains "$(<said)" 'cannot run this target region'
