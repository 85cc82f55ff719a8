#!/bin/bash
# A member of an archive is pulled in although only device code refers to it.
# modules: each
ompicc --devs="$MODULE" -O2 -c "$HERE"/parts/{total,weights}.c
ar rcs libtotal.a weights.o total.o
ompicc "$HERE/parts/main.c" -L. -ltotal -Wl,--gc-sections
prints 4841 ./a.out
