#!/bin/bash
# CUDA_VISIBLE_DEVICES chooses the GPUs, in both modules that reach them.
# modules: cuda
prints "MODULE [cuda] provides device(s) : 0" env CUDA_VISIBLE_DEVICES=0 ompiconf --devinfo=cuda
export CUDA_VISIBLE_DEVICES=
[[ $(ompiconf --json) != *'"vendor": "NVIDIA'* ]]
ompicc --devs=cuda -DCOMPUTES=1 "$HERE/parts/round_trip.c"
fails_with "CUDA_VISIBLE_DEVICES is ''" ./a.out
