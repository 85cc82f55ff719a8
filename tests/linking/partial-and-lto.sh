#!/bin/bash
# Objects survive a relocatable link, and link-time optimisation.
# modules: each
ompicc --devs="$MODULE" -c "$HERE"/parts/{total,weights}.c
ompicc -r total.o weights.o -o both.o
ompicc "$HERE/parts/main.c" both.o
prints 4841 ./a.out

ompicc --devs="$MODULE" -O2 -flto -c "$HERE"/parts/{main,total,weights}.c
ompicc -O2 -flto main.o total.o weights.o
prints 4841 ./a.out

# As distributions build their packages.
ompicc --devs="$MODULE" -O2 -flto=auto -ffat-lto-objects -c "$HERE/parts/total.c"
ompicc -O2 -flto=auto -ffat-lto-objects main.o total.o weights.o
prints 4841 ./a.out
