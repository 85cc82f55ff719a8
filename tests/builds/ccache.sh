#!/bin/bash
# ccache keeps ompicc's objects, and ompicc takes it before the host compiler too.
needs ccache
export CCACHE_DIR=$PWD/ccache
cp "$ROOT/tests/commands/parts/sum.c" .
ccache ompicc --devs=cpu -MMD -c sum.c
rm sum.o
ccache ompicc --devs=cpu -MMD -c sum.c
contains "$(ccache --print-stats)" $'direct_cache_hit\t1'
OMPICC_CC='ccache cc' ompicc --devs=cpu sum.o
prints 4950 ./a.out
