#!/bin/bash
# OMPICC_CHECK says nothing of programs that only look wrong, whichever compiler is the host's.
compilers=("${OMPICC_CC-cc}")
[[ -n ${OMPICC_CC-} ]] || ! command -v clang-19 >/dev/null || compilers+=(clang-19)
for compiler in "${compilers[@]}"; do
    OMPICC_CC=$compiler ompicc -O1 -w --devs=cpu -I"$ROOT/tests/cases" "$HERE/parts/oddities.c" -lm
    same "$(OMPICC_CHECK=1 ./a.out 2>&1 || echo failed)" ""
done
