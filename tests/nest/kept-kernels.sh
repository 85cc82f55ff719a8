#!/bin/bash
# The file that is kept of a simple loop shows one kernel, with the user's names and no conditionals.
needs_module cuda
ompicc --devs=cuda --devopt --no-prebuild -c "$HERE/parts/simple-loops.c"
for file in simple-loops_ompicc_0{1,2,3}.cu; do
    same "$(grep -c __global__ "$file")" 1
    same "$(sed -n '/^ *# *if/p' "$file")" ''
done
contains "$(<simple-loops_ompicc_01.cu)" 'y[i] += scale * x[i];'
contains "$(<simple-loops_ompicc_02.cu)" 'next[row * n + column] ='
