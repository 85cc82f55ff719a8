#!/bin/bash
# ompiconf --doctor tries what is there, and says how to get what is not.
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
report=$(ompiconf --doctor=cpu)
contains "$report" "a small kernel ran on it"
fails_with "building a small program failed" env OMPICC_CC=false ompiconf --doctor=cpu

if [[ -e $PREFIX/lib/ompicc/opencl.so ]]; then
    unset OCL_ICD_FILENAMES
    mkdir vendors
    echo 'int nothing;' | cc -shared -xc - -o libnvidia-opencl.so.1
    fails_with "no ICD file names it" \
        env OCL_ICD_VENDORS="$PWD/vendors" LD_LIBRARY_PATH="$PWD" ompiconf --doctor=opencl
fi

[[ -e $PREFIX/lib/ompicc/cuda.so ]] || exit 0
use_cuda_stand_in
fails_with "cuInit gave" env STAND_IN_FAIL=cuInit ompiconf --doctor=cuda
# The stand-in's kernels compute nothing.
fails_with "a small kernel failed" ompiconf --doctor=cuda
