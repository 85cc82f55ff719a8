#!/bin/bash
# A full device refuses omp_target_alloc, recovers, and stops a map that does not fit by name.
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"

# has_one_gigabyte MODULE COMMAND-PREFIX...
has_one_gigabyte() {
    ompicc --devs="$1" "$HERE/parts/fill.c"
    prints 10 "${@:2}" ./a.out 400
    fails_with "is out of memory: 'field[ : size]' needs" "${@:2}" ./a.out 1100
}

if [[ -e $PREFIX/lib/ompicc/cuda.so ]]; then
    use_cuda_stand_in
    has_one_gigabyte cuda env
fi

if [[ -e $PREFIX/lib/ompicc/opencl.so ]]; then
    use_pocl
    build_strict_opencl
    small=(env LD_PRELOAD=./strict.so CL_DEVICE_GLOBAL_MEM_SIZE=$((1 << 30))
        CL_DEVICE_MAX_MEM_ALLOC_SIZE=$((1 << 29)))
    has_one_gigabyte opencl "${small[@]}"
    fails_with "one allocation may be 536.9 MB" "${small[@]}" ./a.out 600
fi

needs_namespaces
limit_group group 2 $((1 << 30))
has_one_gigabyte cpu with_folder group /sys/fs/cgroup
