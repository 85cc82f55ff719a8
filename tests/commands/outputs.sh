#!/bin/bash
# -S, -fsyntax-only and /dev/null.
source=$HERE/parts/sum.c
ompicc --devs=cpu -fsyntax-only "$source"
ompicc --devs=cpu -c "$source" -o /dev/null
ompicc --devs=cpu -O2 -g -S "$source"
files_are sum.s
ompicc sum.s
prints 4950 ./a.out

# The same command gives the same bytes.
ompicc --devs=cpu -g -fwhole-program -c "$source"
mv sum.o first.o
ompicc --devs=cpu -g -fwhole-program -c "$source"
cmp first.o sum.o
ompicc sum.o
prints 4950 ./a.out
