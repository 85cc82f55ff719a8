#!/bin/bash
# We keep to what an OpenCL device states, and leave out one that cannot run C.
# modules: opencl
# suite: slow
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_pocl
build_strict_opencl
strict=(env LD_PRELOAD=./strict.so)

for lack in "AVAILABLE=0:is not available" "COMPILER_AVAILABLE=0:has no compiler" \
    "VERSION=OpenCL 1.1 Mesa:is older than OpenCL 1.2" "ADDRESS_BITS=32:64-bit addresses" \
    "OPENCL_C_VERSION=OpenCL C 1.1:is older than OpenCL 1.2" "ENDIAN_LITTLE=0:byte order" \
    "PROFILE=EMBEDDED_PROFILE:lacks 64-bit integers" "LOCAL_MEM_SIZE=0:does not state its limits" \
    "NAME=Intel(R) FPGA Emulation Device:only emulates" "NAME=llvmpipe (LLVM 15):65535"; do
    listing=$("${strict[@]}" "CL_DEVICE_${lack%:*}" ompiconf --devvinfo=opencl)
    contains "$listing" "Available devices : 0"
    contains "$listing" "${lack#*:}"
done

ompicc --devs=opencl --devopt --no-prebuild -O1 "$HERE/parts/shapes.c"
gpu=("${strict[@]}" CL_DEVICE_TYPE=4 CL_DEVICE_HOST_UNIFIED_MEMORY=0
    "CL_DEVICE_MAX_WORK_ITEM_SIZES=64,32,8")
prints right "${gpu[@]}" CL_DEVICE_SVM_CAPABILITIES=1 ./a.out
prints right "${gpu[@]}" CL_DEVICE_SVM_CAPABILITIES=0 OMPICC_OPENCL_MASK=buffer-address ./a.out
fails_with "arguments, and the device takes 2" "${gpu[@]}" CL_DEVICE_MAX_PARAMETER_SIZE=16 ./a.out

build_exercise
"${gpu[@]}" CL_DEVICE_SVM_CAPABILITIES=1 ./exercise "$PREFIX/lib/ompicc/opencl.so"
