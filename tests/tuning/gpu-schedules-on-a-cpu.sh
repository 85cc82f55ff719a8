#!/bin/bash
# With `cpu` masked, a CPU device gets a GPU's schedules, and they give the right results.
# modules: opencl
# shellcheck source=tests/modules/parts/helpers.bash
source "$ROOT/tests/modules/parts/helpers.bash"
use_pocl

ompicc --devs=opencl --devopt --no-prebuild -O1 -DSMALL -I"$ROOT/tests/cases" \
    "$HERE/tiled-loops.c" -o program -lm
# launches: the program's launches, without their times.
launches() {
    OMPICC_TRACE=1 ./program 2>trace
    sed -n '/: launch /s/, [0-9.]* ms$//p' trace
}

launches >as-cpu
export OMPICC_OPENCL_MASK=cpu
launches >as-gpu
contains "$(ompiconf --json=opencl)" '"gpu"'
fails_with differ cmp as-cpu as-gpu
