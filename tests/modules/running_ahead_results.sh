#!/bin/bash
# Only GPUs have regions queued without a wait, so PoCL poses as one for the test of their results.
needs_module opencl
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_pocl
ompicc --devs=opencl --devopt --no-prebuild -O2 -I"$ROOT/tests/cases" \
    "$ROOT/tests/runtime/time-loops.c" -lm -pthread
OMPICC_OPENCL_MASK=cpu OMP_TARGET_OFFLOAD=mandatory ./a.out
