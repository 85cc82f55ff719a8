#!/bin/bash
# OMPICC_CHECK stops none of the acceptance cases.
# suite: slow
for source in "$ROOT"/tests/cases/*/*.c; do
    ompicc -O1 -w --devs=cpu -I"$ROOT/tests/cases" "$source" -lm -o case
    OMPICC_CHECK=1 ./case >/dev/null
done
