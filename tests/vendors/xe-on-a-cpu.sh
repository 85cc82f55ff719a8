#!/bin/bash
# Intel's CPU runtime has the sub-groups of Intel's GPUs, so it can pose as one and run their kernels.
# modules: opencl
# suite: slow
# shellcheck source=tests/modules/parts/helpers.bash
source "$ROOT/tests/modules/parts/helpers.bash"
[[ $(ompiconf --devvinfo=opencl) == *"Platform"*": Intel(R) OpenCL"$'\n'* ]] ||
    skip "Intel's CPU runtime is missing"
build_strict_opencl
ompicc --devs=opencl -O2 "$ROOT"/selftest/*.c -lm -o checks
env LD_PRELOAD=./strict.so "CL_PLATFORM_NAME=Intel(R) OpenCL Graphics" CL_DEVICE_TYPE=4 \
    CL_CONFIG_CPU_VECTORIZER_MODE=0 OMPICC_TRACE=1 ./checks 300 sum sum-in-three-dimensions \
    declared-reduction uneven-rows uneven-teams scan product critical two-locks 2>trace
grep -q 'subgroup-teams.* groups of 16x' trace
grep -q '(spread' trace
