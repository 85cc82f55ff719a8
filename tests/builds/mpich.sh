#!/bin/bash
# MPICH's wrapper takes ompicc as its compiler.
# suite: slow
needs mpicc.mpich
MPICH_CC=ompicc mpicc.mpich --devs=cpu -O2 "$ROOT/samples/mpi/stencil.c"
prints 'checksum 32668460168' ./a.out
