#!/bin/bash
# Each vendor's driver is recognised by what it says of itself, and gets its own kind of kernel.
# modules: opencl
# shellcheck source=tests/vendors/parts/devices.bash
source "$HERE/parts/devices.bash"

for row in gfx803:gcn gfx90c:gcn gfx90a:cdna gfx942:cdna gfx1030:rdna xe:xe radeonsi:rdna \
    iris:subgroups; do
    same "$(detail "${row%:*}" "Kernels are made for")" "opencl-${row#*:}"
done
for device in tonga pascal pocl-cuda; do
    same "$(detail "$device" "Kernels are made for")" opencl
done

same "$(detail tonga "Device-wide fence")" no
contains "$(detail gfx803 "Compiler options")" -DOMPICC_FENCE_SCOPED
contains "$(detail pascal "Compiler options")" -DOMPICC_FENCE_IN_PTX
contains "$(detail pocl-cuda "Compiler options")" -DOMPICC_FENCE_IN_PTX
same "$(detail pocl-cuda "Device addresses")" "read out by a kernel"
contains "$(detail xe "Compiler options")" -cl-intel-greater-than-4GB-buffer-required
same "$(detail radeonsi "64-bit atomics")" no

# Rusticl's doubles are taken unasked only where they are sure to be the hardware's.
same "$(detail radeonsi 'Supports "double" type')" yes
same "$(detail iris 'Supports "double" type')" no
same "$(RUSTICL_FEATURES=fp64 detail iris 'Supports "double" type')" yes

# Only Intel's GPUs may be asked for more than they state.
cat >large.c <<'END'
#include <omp.h>
#include <stdio.h>
int main(void) { puts(omp_target_alloc(100 << 20, 0) ? "given" : "refused"); }
END
ompicc --devs=opencl large.c
prints given as_device xe CL_DEVICE_MAX_MEM_ALLOC_SIZE=$((64 << 20)) ./a.out
prints refused as_device gfx803 CL_DEVICE_MAX_MEM_ALLOC_SIZE=$((64 << 20)) ./a.out
