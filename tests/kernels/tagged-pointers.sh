#!/bin/bash
# A strict OpenCL 1.2 device has no generic space, so "any" pointers carry theirs in a tag.
# modules: opencl
export OMPICC_OPENCL_MASK=generic,flat
for name in any-pointers recursion-frames; do
    ompicc --devs=opencl -O2 -I "$ROOT/tests/cases" "$HERE/$name.c" -lm
    grep -q ompicc_load\( "$name"_ompicc_*.cl
    ./a.out
done
