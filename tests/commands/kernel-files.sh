#!/bin/bash
# One kernel file for each region and GPU module, beside the output, and only on request.
needs_module opencl
source=$HERE/parts/sum.c
lazily=(--devopt --no-prebuild)

ompicc "${lazily[@]}" "$source"
files_are a.out

mkdir out
rm a.out
touch out/sum_ompicc_03.cl
ompicc "${lazily[@]}" --devs=opencl,cpu "$source" -o out/sum
files_are out/sum out/sum_ompicc_0{1,2}.cl
grep -q 'values' out/sum_ompicc_01.cl
grep -q '^#line' out/sum_ompicc_01.cl
rm out/*.cl
prints 4950 out/sum

rm out/sum
ompicc "${lazily[@]}" --devs=opencl -k --nolineno -c "$source" -o out/other.o
files_are out/other.o out/other_ompicc{.c,_01.cl,_02.cl}
[[ $(<out/other_ompicc_01.cl) != *'#line'* ]]

rm out/*
ompicc --devs=cpu -K "$source"
files_are a.out sum_ompicc.c sum_ompicc_cpu.c

rm a.out sum_*
ompicc --devs=cpu -save-temps -c "$source"
files_are sum.o sum.s sum_ompicc.c
