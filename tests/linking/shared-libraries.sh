#!/bin/bash
# A kernel in one shared library calls into another, under a program that gcc alone has built.
# modules: each
ompicc --devs="$MODULE" -O2 -fPIC -shared "$HERE/parts/weights.c" -o libweights.so
ompicc --devs="$MODULE" -O2 -fPIC -shared "$HERE/parts/total.c" -o libtotal.so \
    -Wl,--as-needed -L. -lweights -Wl,-rpath,"$PWD"
gcc "$HERE/parts/main.c" -L. -ltotal -Wl,-rpath,"$PWD"
prints 4841 ./a.out

ompicc --devs="$MODULE" "$HERE"/parts/{main,total}.c -L. -lweights -Wl,-rpath,"$PWD"
prints 4841 ./a.out
