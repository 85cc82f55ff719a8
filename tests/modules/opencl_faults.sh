#!/bin/bash
# Whichever OpenCL call fails, the result is right or the program says why it stops.
# modules: opencl
# suite: slow
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
build_opencl_stand_in
ompicc --devs=opencl -DCOMPUTES=1 "$HERE/parts/round_trip.c"
fail_each_call env LD_PRELOAD=./stand_in.so ./a.out
fail_each_call env LD_PRELOAD=./stand_in.so OMPICC_OPENCL_MASK=svm,buffer-address,host-memory ./a.out

# The calls that build a kernel are made only when the cache lacks it.
for call in clCreateProgramWithSource clBuildProgram clGetProgramInfo; do
    fails_with "$call gave CL_OUT_OF_RESOURCES" \
        env LD_PRELOAD=./stand_in.so STAND_IN_FAIL=$call OMPICC_CACHE_DIR="$PWD/$call" ./a.out
done
