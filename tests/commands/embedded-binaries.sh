#!/bin/bash
# With --arch, every launch finds a binary in the program. The driver is a stand-in for an sm_80,
# which runs no kernel; driver-alone.sh checks the results on a GPU.
needs_module cuda
cc -shared -fPIC "$ROOT/tests/modules/parts/stand_in_cuda.c" -o libcuda.so.1
cc -shared -fPIC "$HERE/parts/no_nvrtc.c" -o no_nvrtc.so
kernels_from_program() {
    LD_LIBRARY_PATH=$PWD LD_PRELOAD=$PWD/no_nvrtc.so OMPICC_CACHE_DIR=$PWD/cache OMPICC_TRACE=1 \
        ./a.out 2>&1 | tee trace | sed -n 's/.* load \(.*\)_l[0-9]* from the program.*/\1/p' |
        sort -u | xargs
}
options=(--devs=cuda --devopt --arch=sm_80)
parts=$ROOT/tests/linking/parts

ompicc "${options[@]}" "$HERE/parts/variants.c"
prints 'add_one add_pairs total' kernels_from_program

ompicc "${options[@]}" -c "$parts"/{total,weights}.c
ar rcs libtotal.a weights.o total.o
ompicc "${options[@]}" "$parts/main.c" libtotal.a -s -Wl,--gc-sections
prints total kernels_from_program

ompicc --devs=cuda "$parts/main.c" libtotal.a
fails_with '' kernels_from_program
contains "$(<trace)" 'libnvrtc, was not found'

ompicc --devs=cuda -fPIC -shared "$parts/weights.c" -o libweights.so
contains "$(ompicc "${options[@]}" "$parts/main.c" total.o ./libweights.so 2>&1)" \
    'total.c:15:1: warning: this region needs code from a shared library'
