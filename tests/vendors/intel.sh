#!/bin/bash
# Intel's compiler takes the cases' kernels for its GPUs as the module would have them, and keeps
# tiles in registers.
# modules: opencl
# suite: slow
needs ocloc
# shellcheck source=tests/vendors/parts/devices.bash
source "$HERE/parts/devices.bash"
options=$(detail xe "Compiler options")

# compile GPU KERNEL: prints its log.
compile() {
    ocloc compile -device "$1" -file "$2" -options "${options/-w /}" -out_dir built 2>&1
}

write_kernels cases opencl-xe,no-doubles "${cases[@]}"
write_kernels tiled opencl-xe,no-doubles "${tiled_floats[@]}"
for gpu in tgllp dg2-g10; do
    for kernel in cases/*.cl tiled/*.cl; do
        log=$(compile "$gpu" "$kernel") || same "$log" "no error in $kernel"
        [[ $kernel != tiled/* || $log != *spill* ]] || same "$log" "no spill in $kernel"
    done
done
