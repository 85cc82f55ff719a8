#!/bin/bash
# Selectors tell a CPU from each maker's GPUs: in a kernel, in its launch, and on the host.
# modules: each
program=$HERE/parts/processors.c
declare -A expected=(
    [cpu]="cpu cpu cpu cpu, limit 7, 1 threads"
    [gpu]="gpu gpu gpu gpu, limit 2, 2 threads"
    [nvidia]="nvidia nvidia nvidia nvidia, limit 3, 2 threads"
    [amd]="amd amd amd amd, limit 7, 2 threads"
)

ompicc --devs="$MODULE" "$program"
output=$(./a.out)
processor=${output%% *}
same "$output" "${expected[$processor]}; host: none none"
[[ $MODULE != cpu ]] || same "$processor" cpu
[[ $MODULE != cuda ]] || same "$processor" nvidia
contains "$(OMP_TARGET_OFFLOAD=disabled ./a.out)" "none none none cpu,"
if [[ $MODULE == opencl && $processor == cpu ]]; then
    prints "${expected[gpu]}; host: none none" env OMPICC_OPENCL_MASK=cpu ./a.out
fi

# A kernel holds its own variant alone.
for row in opencl-nvidia:on_nvidia opencl-cdna:on_amd opencl-xe:on_gpu opencl-cpu:on_cpu; do
    ompicc --devs=opencl -c "$program" --devopt --show="${row%:*}" --devopt --dump=join >dump
    same "$(grep -o '\bon_[a-z]*' dump | sort -u)" "${row#*:}"
done
