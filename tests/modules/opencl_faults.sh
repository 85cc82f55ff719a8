#!/bin/bash
# Whichever OpenCL call or queued command fails, the result is right or the program says why it
# stops.
# modules: opencl
# suite: slow
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_pocl
build_opencl_stand_in
ompicc --devs=opencl -DCOMPUTES=1 "$HERE/parts/round_trip.c"
fail_each_call env LD_PRELOAD=./stand_in.so ./a.out
export REPETITIVE="clGet.*Info|clSetKernelArg|clReleaseEvent"
fail_each_call env LD_PRELOAD=./stand_in.so OMPICC_OPENCL_MASK=svm,buffer-address,host-memory ./a.out

# The calls that build a kernel are made only when the cache lacks it.
for call in clCreateProgramWithSource clBuildProgram clGetProgramInfo; do
    echo $call >>failed
    fails_with "$call gave CL_OUT_OF_RESOURCES" \
        env LD_PRELOAD=./stand_in.so STAND_IN_FAIL=$call OMPICC_CACHE_DIR="$PWD/$call" ./a.out
done

# The rest serve other kinds of device, or the end of a queue's or a kernel's life.
build_exercise
exercise=(env LD_PRELOAD=./stand_in.so ./exercise "$PREFIX/lib/ompicc/opencl.so")
OMPICC_OPENCL_MASK=fine-svm,host-memory fail_first_calls "clEnqueueSVMMemcpy clSVMFree \
    clSetKernelExecInfo clEnqueueUnmapMemObject clReleaseCommandQueue clReleaseKernel" "${exercise[@]}"
OMPICC_OPENCL_MASK=svm fail_first_calls "clCreateBufferWithProperties clGetMemObjectInfo" \
    "${exercise[@]}"
fail_first_calls "clGetProgramBuildInfo clSVMAlloc" "${exercise[@]}"

# Only devices with particular extensions get these calls.
printf '%s\n' clGetExtensionFunctionAddressForPlatform clCreateBufferWithProperties \
    clGetMemObjectInfo clGetKernelSubGroupInfo >>failed
prints "" never_failed opencl/loader.h
