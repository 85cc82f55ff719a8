#!/bin/bash
# A configure script accepts the compiler, and parallel make follows its dependency files.
# suite: slow
needs autoconf make
cp "$ROOT"/tests/linking/parts/*.[ch] "$HERE"/parts/{configure.ac,Makefile.in} .
autoconf
./configure CC='ompicc --devs=cpu'
make -j4
prints 4841 ./main
make --question
contains "$(make --dry-run --what-if=weights.h)" total.c
