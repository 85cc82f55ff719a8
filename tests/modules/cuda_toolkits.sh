#!/bin/bash
# Of several toolkits, one is taken that suits the GPU and the driver; if none does, we say why.
needs_module cuda
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_cuda_stand_in
build_toolkit new 16 75,80,90
build_toolkit old 15 35,60,70,80
ompicc --devs=cuda --devopt --no-prebuild -DCOMPUTES=0 "$HERE/parts/round_trip.c"
export OMPICC_CACHE_DIR=/dev/null CUDA_HOME=new CUDA_PATH=old

# builds_with TOOLKIT-AND-OPTION VARIABLE...
builds_with() {
    same "$(env STAND_IN_TELL=1 "${@:2}" ./a.out | uniq)" "$1"$'\nright'
}
builds_with "CUDA 16 --gpu-architecture=sm_80"
builds_with "CUDA 15 --gpu-architecture=sm_80" CUDA_HOME=old CUDA_PATH=new
builds_with "CUDA 15 --gpu-architecture=sm_70" STAND_IN_CAPABILITY=70
builds_with "CUDA 15 --gpu-architecture=sm_80" STAND_IN_DRIVER=15020
builds_with "CUDA 16 --gpu-architecture=compute_90" STAND_IN_CAPABILITY=990

fails_with "the CUDA 16.4 toolkit does not know sm_30, only sm_75 sm_80 sm_90; set CUDA_HOME" \
    env STAND_IN_CAPABILITY=30 ./a.out
fails_with "cannot build for sm_990: the CUDA 16.4 toolkit does not know sm_990" \
    ompicc --devs=cuda --devopt --arch=sm_990 -DCOMPUTES=0 -c "$HERE/parts/round_trip.c"
fails_with "'sm_80a' is not an architecture" \
    ompicc --devs=cuda --devopt --arch=sm_80a -DCOMPUTES=0 -c "$HERE/parts/round_trip.c"

older="the NVIDIA driver, for CUDA 10.2, is older than the toolkit, CUDA 16.4; update the driver"
export STAND_IN_DRIVER=10020
fails_with "$older" ./a.out
fails_with "$older" ompiconf --doctor=cuda
contains "$(ompiconf --json=cuda)" "$older"
