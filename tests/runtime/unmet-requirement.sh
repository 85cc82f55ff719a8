#!/bin/bash
# A device that cannot meet a requirement is left out, and the program says why.
needs_module opencl
[[ $(ompiconf --devvinfo=opencl) == *"Device name"* ]] || skip "there is no OpenCL device"
unset OMP_TARGET_OFFLOAD
{
    echo '#pragma omp requires reverse_offload, unified_shared_memory'
    cat "$HERE/parts/where.c"
} >both.c
ompicc --devs=opencl both.c -o both
OMPICC_OPENCL_MASK=svm prints "0 0 host" ./both 2>said
contains "$(cat said)" "is left out: the program requires"
