#!/bin/bash
# A platform that does not answer leaves the next one usable; a loader that fails is named.
# modules: opencl
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
build_opencl_stand_in
ompicc --devs=opencl -DCOMPUTES=1 "$HERE/parts/round_trip.c"
prints right env LD_PRELOAD=./stand_in.so STAND_IN_TWINS=1 STAND_IN_FAIL=clGetDeviceIDs ./a.out
fails_with "clGetPlatformIDs gave CL_OUT_OF_RESOURCES" \
    env LD_PRELOAD=./stand_in.so STAND_IN_FAIL=clGetPlatformIDs ./a.out
