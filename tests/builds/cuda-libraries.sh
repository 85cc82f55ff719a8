#!/bin/bash
# cuBLAS, cuFFT and a kernel from nvcc work on mapped data.
# modules: cuda
needs nvcc
toolkit=$(dirname "$(readlink -f "$(command -v nvcc)")")/..
with_cuda=(--devs=cuda -I"$toolkit/include" -L"$toolkit/lib64" "-Wl,-rpath,$toolkit/lib64")
samples=$ROOT/samples/libraries

nvcc -arch=native -c "$samples/own_kernel.cu" -o cuda_half.o
ompicc "${with_cuda[@]}" "$samples/own_kernel.c" cuda_half.o -lcudart -lstdc++
prints 'sum of squares 338350' ./a.out

ompicc "${with_cuda[@]}" "$samples/cublas.c" -lcublas -lcufft -lcudart
prints $'dot product 1047552\nhighest frequency 1024' ./a.out
