#!/bin/bash
# Makefiles that were written for other offloading compilers work as they are.
while read -ra options; do
    same "$(ompicc --devs=cpu "${options[@]}" "$HERE/parts/sum.c" 2>&1)" ''
    prints 4950 ./a.out
done <<'END'
-fopenmp=libomp -fopenmp-targets=nvptx64-nvidia-cuda -Xopenmp-target -march=sm_80 -fopenmp-version=51
-fopenmp -Xopenmp-target=amdgcn-amd-amdhsa -march=gfx908 --offload-arch=gfx90a -foffload-lto
-fopenmp -foffload=nvptx-none -foffload-options=-lm -fno-stack-protector -fcf-protection=none
-fast -mp=gpu -gpu=cc80,fastmath -Minfo=mp -fiopenmp -qopenmp -qsmp=omp -qoffload
END
contains "$(ompicc --devs=cpu -mp=gpu -gpu=managed "$HERE/parts/sum.c" 2>&1)" 'is ignored'

# With those compilers, a library may come before its users, and libm need not be named.
echo 'int three(void) { return 3; }' >three.c
ompicc -fPIC -shared three.c -o libthree.so
echo 'double cbrt(double); int three(void); int main(void) { return cbrt(9 * three()) < 2.9; }' >use.c
ompicc -L. -lthree -Wl,-rpath,"$PWD" use.c
./a.out
