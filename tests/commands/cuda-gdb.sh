#!/bin/bash
# cuda-gdb stops a GPU thread on a line of the user's source.
# modules: cuda
needs cuda-gdb nvcc
# stop_at FILE:LINE PROGRAM. Before the launch, the line would be found in the region's host version.
stop_at() {
    NV_DEBUG_AGENT_START_TIMEOUT_SEC=90 timeout 120 cuda-gdb -batch -ex 'set cuda break_on_launch application' -ex run \
        -ex "break $1" -ex continue -ex 'info cuda kernels' -ex 'print square == i * i' -ex backtrace "$2" 2>&1 || true
}

# Containers often do not let a debugger reach the GPU, which a kernel from nvcc shows.
printf '%s\n' '__device__ int flag;' '__global__ void set() {' 'flag = 1; }' \
    'int main() { set<<<1, 1>>>(); return cudaDeviceSynchronize(); }' >control.cu
nvcc -arch=native -G control.cu -o control
said=$(stop_at control.cu:3 ./control)
[[ $said == *'Switching focus to CUDA kernel'* ]] ||
    skip "cuda-gdb cannot stop in nvcc's own kernel here: ${said//$'\n'/ }"

ompicc --devs=cuda -O2 -g --devopt -G "$HERE/parts/fault.c"
said=$(stop_at fault.c:13 ./a.out)
contains "$said" 'Switching focus to CUDA kernel'
grep -E '^#0 .*fault\.c:13' <<<"$said" || same "$said" 'a stop at fault.c:13'
contains "$said" main_l10
contains "$said" "1 = true"
