#!/bin/bash
# gcc links our objects with the options that ompiconf gives.
# modules: each
needs gcc
ompicc --devs="$MODULE" -O2 -c "$HERE"/parts/{total,weights}.c
ompiconf --libs | xargs gcc "$HERE/parts/main.c" total.o weights.o
prints 4841 ./a.out
