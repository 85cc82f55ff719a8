#!/bin/bash
# Devices are numbered module by module, as far as needed, and each local rank gets one GPU.
unset OMPICC_DEVICES
export REAL_MODULE=$PREFIX/lib/ompicc/cpu.so
cp -r "$PREFIX" prefix
cat >open.c <<'END'
#include <omp.h>
#include <stdio.h>
int main(int count, char **arguments)
{
    omp_target_is_present(arguments, 0);
    if (count > 1)
        printf("of %d\n", omp_get_num_devices());
}
END
stand_in() {
    cc -shared -fPIC -I"$ROOT/runtime/include" -DNAME="\"$1\"" -DGPUS="$2" \
        "$HERE/parts/stand-in-module.c" -o "prefix/lib/ompicc/$1.so"
}
stand_in cuda '"a", "b"'
stand_in opencl '"b", "a", "c"'
prefix/bin/ompicc open.c -o open

TELL_SEARCH=1 prints $'searched cuda\ncuda a' ./open
prints $'cuda a\nof 6' ./open count
OMPICC_DEVICES=cpu,opencl prints $'opencl b\nof 4' ./open count

export OMPICC_DEVICES=local-rank
prints $'cuda a\nof 1' ./open count
SLURM_LOCALID=1 prints "cuda b" ./open
SLURM_LOCALID=0 OMPI_COMM_WORLD_LOCAL_RANK=2 prints "opencl c" ./open
MPI_LOCALRANKID=4 prints "cuda b" ./open
OMPICC_DEVICES=cuda,local-rank SLURM_LOCALID=2 prints "cuda a" ./open
OMPICC_DEVICES=cpu,local-rank SLURM_LOCALID=3 prints "of 1" ./open count

# A module that is broken hides no other.
echo broken >prefix/lib/ompicc/cuda.so
prints "opencl b" ./open
