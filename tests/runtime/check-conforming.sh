#!/bin/bash
# OMPICC_CHECK stops none of the acceptance cases.
# suite: slow
for source in "$ROOT"/tests/cases/*/*.c; do
    model=-fopenmp
    [[ $source != */openacc/* ]] || model=-fopenacc
    ompicc $model -O1 -w --devs=cpu -I"$ROOT/tests/cases" "$source" -lm -o case
    OMPICC_CHECK=1 ./case >/dev/null
done
