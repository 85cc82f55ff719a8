#!/bin/bash
# Binaries are built for named GPUs with no device at hand.
needs_module cuda
source=$HERE/parts/sum.c
size_with() {
    ompicc --devs=cuda "$@" -c "$source"
    wc -c <sum.o
}
none=$(size_with)
one=$(size_with --offload-arch=sm_80)
two=$(size_with --devopt --arch=sm_80,sm_90 --devopt -j2)
((none < one && one < two))
same "$(size_with -gpu=cc80 -foffload-options=nvptx-none=-march=sm_80)" "$one"
same "$(size_with --offload-arch=sm_80 --devopt --no-prebuild)" "$none"

contains "$(ompicc --devs=cuda --offload-arch=sm_20 -c "$source" 2>&1)" \
    'warning: not building for sm_20'
fails_with 'error: cannot build for sm_20' ompicc --devs=cuda --devopt --arch=sm_20 -c "$source"
fails_with 'needs the cuda module' ompicc --devs=cpu --devopt --arch=sm_80 -c "$source"
