#!/bin/bash
# Clang compiles the cases' kernels for AMD's GPUs as the module would have it, and the machine code
# gives locks back inside their loops, reads other teams' results afresh, and keeps tiles in registers.
# modules: opencl
# suite: slow
needs clang-19 python3
libraries=/usr/lib/$(cc -dumpmachine)/amdgcn/bitcode
[[ -d $libraries ]] || skip "rocm-device-libs is not installed"
# shellcheck source=tests/vendors/parts/devices.bash
source "$HERE/parts/devices.bash"

# compile KERNEL OPTION...: into KERNEL.s
compile() {
    clang-19 -x cl -target amdgcn-amd-amdhsa -mcpu="$gpu" --rocm-device-lib-path="$libraries" \
        -mcode-object-version=4 -O3 -S "${options[@]}" "${@:2}" "$1" -o "$1.s"
}

# holds CHECK KERNEL OPTION...
holds() {
    compile "${@:2}"
    python3 "$HERE/parts/amd_isa.py" "$1" "$2.s"
}

for gpu in gfx803 gfx90a gfx1030; do
    target=$(detail "$gpu" "Kernels are made for")
    read -ra options <<<"$(detail "$gpu" "Compiler options")"

    write_kernels "$gpu/ordering" "$target" "$HERE/parts/ordering.c"
    ordering=("$gpu"/ordering/*.cl)
    holds critical "${ordering[0]}"
    holds turns "${ordering[1]}"
    holds fence "${ordering[2]}"
    compile "${ordering[3]}"
    grep -Eq '(flat|global)_store' "${ordering[3]}.s"
    # The checks see the faults that they are there for.
    fails_with "not so" holds critical "${ordering[0]}" "-Dget_work_dim()=1"
    fails_with "not so" holds fence "${ordering[2]}" -UOMPICC_FENCE_SCOPED

    write_kernels "$gpu/tiled" "$target" "${tiled[@]}"
    for kernel in "$gpu"/tiled/*_02.cl; do
        grep -q reqd_work_group_size "$kernel"
        holds registers "$kernel"
    done

    write_kernels "$gpu/cases" "$target" "${cases[@]}"
    for kernel in "$gpu"/cases/*.cl; do
        compile "$kernel"
    done
done
