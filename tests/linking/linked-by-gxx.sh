#!/bin/bash
# g++ links our objects with the options that ompiconf gives.
# modules: each
needs g++
ompicc --devs="$MODULE" -O2 -c "$HERE"/parts/{total,weights}.c
ompiconf --libs | xargs g++ "$HERE/parts/main.cpp" total.o weights.o
prints 4841 ./a.out
