#!/bin/bash
# Four ranks under Open MPI give what one does, and share an empty kernel cache.
# modules: each
# suite: slow
needs mpicc.openmpi mpirun.openmpi
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPICC_CACHE_DIR=$PWD/cache
on_loopback=(--oversubscribe --mca btl 'self,tcp' --mca btl_tcp_if_include lo
    --mca oob_tcp_if_include lo)
OMPI_CC=ompicc mpicc.openmpi --devs="$MODULE" --devopt --no-prebuild -O2 "$ROOT/samples/mpi/stencil.c"
four=$(mpirun.openmpi "${on_loopback[@]}" -n 4 ./a.out)
same "$four" 'checksum 32668460168'
prints "$four" mpirun.openmpi "${on_loopback[@]}" -n 1 ./a.out
