#!/bin/bash
# NVRTC accepts the CUDA text of the programs that use the most of C, which needs no GPU.
# suite: slow
needs_module cuda
printf 'void probe(void)\n{\n#pragma omp target\n;\n}\n' >probe.c
ompicc --devs=cuda --devopt --arch=sm_80 -c probe.c || skip "NVRTC is not installed"

compile() {
    ompicc --devs=cuda --devopt --arch=sm_80 -w -I "$ROOT/tests/cases" -c "$1" -o case.o
    grep -q sm_80 case.o
}

for name in reserved-elsewhere-names math-library-sweep gnu-expressions recursion; do
    compile "$ROOT/tests/cases/language/$name.c"
done
for name in spelling any-pointers constant-tables; do
    compile "$HERE/$name.c"
done
compile "$ROOT/tests/cases/openmp/atomic-capture-compare.c"
