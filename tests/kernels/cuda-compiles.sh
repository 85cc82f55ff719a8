#!/bin/bash
# NVRTC accepts the CUDA text of every case, which needs no GPU.
# suite: slow
needs_module cuda
echo 'int main(void) {
#pragma omp target
    ;
}' >probe.c
ompicc --devs=cuda --devopt --arch=sm_80 -c probe.c || skip "NVRTC is not installed"

for source in "$ROOT"/tests/cases/*/*.c "$HERE"/*.c; do
    ompicc --devs=cuda --devopt --arch=sm_80 -w -I "$ROOT/tests/cases" -c "$source" -o case.o
    grep -q sm_80 case.o
done
