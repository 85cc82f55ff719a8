#!/bin/bash
# Kernels are built into the cache by the compiler if -j asks for that, or else by the first launch.
# modules: opencl cuda
cached() {
    find "$OMPICC_CACHE_DIR" -type f -size +0 | wc -l
}
export OMPICC_CACHE_DIR=$PWD/cache
mkdir -m 700 cache

ompicc "$HERE/parts/sum.c"
ompicc --devs="$MODULE" "$HERE/parts/sum.c"
ompicc --devs="$MODULE" --devopt -j2 --devopt --no-prebuild "$HERE/parts/sum.c"
same "$(cached)" 0
ompicc --devs="$MODULE" --devopt -j2 "$HERE/parts/sum.c"
(($(cached) >= 2))
prints 4950 ./a.out

rm -r cache/*
prints 4950 ./a.out
(($(cached) >= 2))
