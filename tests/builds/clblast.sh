#!/bin/bash
# CLBlast works on mapped data, in a queue from `omp interop`.
# modules: opencl
# suite: slow
pkg-config --exists clblast || skip 'CLBlast is not installed'
ompicc --devs=opencl "$ROOT/samples/libraries/clblast.c" -lclblast
prints 'sum of the doubled values 999000' ./a.out
