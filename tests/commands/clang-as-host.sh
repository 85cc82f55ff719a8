#!/bin/bash
# clang can be the host compiler.
# modules: each
needs clang-19
export OMPICC_CC=clang-19
same "$(ompicc --devs="$MODULE" -O2 -std=c99 -Wall -Wextra -Werror "$HERE/parts/sum.c" 2>&1)" ''
prints 4950 ./a.out
ompicc --devs="$MODULE" -I"$ROOT/tests/cases" "$ROOT/tests/cases/core/host-threads-offload.c" -lm
./a.out
