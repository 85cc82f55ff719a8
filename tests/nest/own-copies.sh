#!/bin/bash
# A CPU's threads make atomic additions to their own copies, if the launch is long enough.
ompicc --devs=cpu -O2 -I"$ROOT/tests/cases" "$HERE/parts/own-copies.c" -lm
OMPICC_TRACE=1 ./a.out 2>trace
[[ $(grep 'launch deposit' trace | head -1) != *privatised* ]]
[[ $(grep 'launch deposit' trace | tail -1) == *privatised* ]]
