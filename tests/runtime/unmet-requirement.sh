#!/bin/bash
# A device that cannot meet a requirement is left out, and the program says why.
unset OMP_TARGET_OFFLOAD
{
    echo '#pragma omp requires reverse_offload'
    cat "$HERE/parts/where.c"
} >reverse.c
ompicc --devs=cpu reverse.c -o reverse
prints "0 0 host" ./reverse 2>said
contains "$(cat said)" "is left out: the program requires reverse_offload"
