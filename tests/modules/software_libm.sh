#!/bin/bash
# The cases that use the most of math.h and complex.h, on software doubles.
# modules: opencl
# suite: slow
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_pocl
for name in math-library-sweep complex-arithmetic mixed-math-arguments; do
    ompicc --devs=opencl -O2 -I"$ROOT/tests/cases" "$ROOT/tests/cases/language/$name.c" -lm
    OMPICC_OPENCL_MASK=doubles ./a.out 2>errors
    same "$(grep -c 'software doubles' errors)" 1
done
