#!/bin/bash
# ompiconf --doctor tries what is there, and says how to get what is not.
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
report=$(OMP_TARGET_OFFLOAD=disabled OMPICC_DEVICES=cuda ompiconf --doctor=cpu)
contains "$report" "a small kernel ran on it"
contains "$report" OMP_TARGET_OFFLOAD=disabled
fails_with "building a small program failed" env OMPICC_CC=false ompiconf --doctor=cpu

needs_module opencl
unset OCL_ICD_FILENAMES
mkdir vendors
export OCL_ICD_VENDORS=$PWD/vendors
fails_with "PoCL (pocl-opencl-icd)" ompiconf --doctor=opencl
echo 'int nothing;' | cc -shared -xc - -o libnvidia-opencl.so.1
fails_with "no ICD file names it" env LD_LIBRARY_PATH="$PWD" ompiconf --doctor=opencl
fails_with "only what CUDA_VISIBLE_DEVICES names" env LD_LIBRARY_PATH="$PWD" CUDA_VISIBLE_DEVICES= \
    OCL_ICD_FILENAMES=libnvidia-opencl.so.1 ompiconf --doctor=opencl

needs_module cuda
# A file that is no library hides the machine's own driver, if it has one.
echo nothing >libcuda.so.1
fails_with "install its driver" env LD_LIBRARY_PATH="$PWD" ompiconf --doctor=cuda
use_cuda_stand_in
doctor=(ompiconf --doctor=cuda)
fails_with "take its 'stubs' folder off" env STAND_IN_FAIL=cuInit STAND_IN_RESULT=34 "${doctor[@]}"
fails_with "kernel module differ" env STAND_IN_FAIL=cuInit STAND_IN_RESULT=803 "${doctor[@]}"
fails_with "CUDA_VISIBLE_DEVICES is '7'" env STAND_IN_GPUS=0 CUDA_VISIBLE_DEVICES=7 "${doctor[@]}"
# The stand-in's kernels compute nothing.
report=$(STAND_IN_GPUS=2 STAND_IN_COMPUTE_MODE=2 "${doctor[@]}") && exit 1
contains "$report" "prohibits its use"
contains "$report" "it gave a wrong result"

# A machine with an AMD GPU, whose nodes in /dev are closed to us.
needs_namespaces
mkdir -p pci/0000:03:00.0 dev/dri
echo 0x038000 >pci/0000:03:00.0/class
echo 0x1002 >pci/0000:03:00.0/vendor
nodes=(kfd dri/renderD128 nvidia0 nvidiactl)
(cd dev && touch null "${nodes[@]}" && chmod 0 "${nodes[@]}")
# The last namespace takes away the rights of root.
report=$(STAND_IN_GPUS=0 with_folder pci /sys/bus/pci/devices \
    sh -c 'mount --bind dev /dev && unshare -U ompiconf --doctor=cuda,opencl') && exit 1
contains "$report" "this machine's AMD GPU; its OpenCL driver is rocm-opencl-icd"
contains "$report" "there is no /dev/nvidia-uvm"
for node in "${nodes[@]}"; do
    contains "$report" "you may not use /dev/$node (Permission denied)"
done

OMPICC_DEVICES=gpu fails_with "OMPICC_DEVICES names 'gpu'" ompiconf --doctor
contains "$(OMPICC_DEVICES=cpu ompiconf --doctor)" 'device 0,'
