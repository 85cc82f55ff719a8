#!/bin/bash
# gfortran links our objects with the options that ompiconf gives.
# modules: each
needs gfortran
ompicc --devs="$MODULE" -O2 -c "$HERE"/parts/{total,weights}.c
ompiconf --libs | xargs gfortran "$HERE/parts/main.f90" total.o weights.o
prints 4841 ./a.out
