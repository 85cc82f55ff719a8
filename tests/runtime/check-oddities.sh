#!/bin/bash
# OMPICC_CHECK says nothing of programs that only look wrong, whichever compiler is the host's.
for compiler in "${OMPICC_CC-cc}" clang-19; do
    needs "$compiler"
    OMPICC_CC=$compiler ompicc -O1 -w --devs=cpu -I"$ROOT/tests/cases" "$HERE/parts/oddities.c" -lm
    OMPICC_CHECK=1 ./a.out 2>said || true
    same "$(cat said)" ""
    OMPICC_CHECK=1 ./a.out
done
