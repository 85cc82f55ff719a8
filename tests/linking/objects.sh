#!/bin/bash
# Device functions and variables cross files, in either order, and static names may repeat.
# modules: each
ompicc --devs="$MODULE" -O2 -c "$HERE"/parts/{main,total,weights}.c
ompicc main.o total.o weights.o -o forwards
ompicc weights.o total.o main.o -o backwards
rm ./*.o
prints 4841 ./forwards
prints 4841 ./backwards
