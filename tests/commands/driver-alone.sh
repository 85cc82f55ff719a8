#!/bin/bash
# A program built for this GPU runs with the driver alone, whatever its launches ask for, also
# where its kernels call other files. One built for another GPU runs from its source.
# modules: cuda
needs nvidia-smi
capability=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sed -n 's/\.//; 1p')
cc -shared -fPIC "$HERE/parts/no_nvrtc.c" -o no_nvrtc.so
with_empty_cache() {
    OMPICC_CACHE_DIR=$(mktemp -d -p "$PWD") "$@"
}
without_toolkit() {
    with_empty_cache env LD_PRELOAD="$PWD/no_nvrtc.so" "$@"
}

ompicc --devs=cuda --devopt --arch="sm_$capability" "$HERE/parts/variants.c"
prints 4 without_toolkit ./a.out
ompicc --devs=cuda --devopt --arch="sm_$capability" "$ROOT"/tests/linking/parts/{main,total,weights}.c
prints 4841 without_toolkit ./a.out

ompicc --devs=cuda --devopt --arch="sm_$((capability / 10 == 8 ? 90 : 80))" "$HERE/parts/sum.c"
fails_with 'libnvrtc, was not found' without_toolkit ./a.out
contains "$(with_empty_cache env OMPICC_TRACE=1 ./a.out 2>&1)" 'load main_l8 from source'
prints 4950 with_empty_cache ./a.out
