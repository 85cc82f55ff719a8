#!/bin/bash
# cuda-gdb stops a GPU thread on a line of the user's source.
# modules: cuda
needs cuda-gdb
ompicc --devs=cuda -O2 -g "$HERE/parts/fault.c"
said=$(timeout 120 cuda-gdb -batch -ex 'set cuda break_on_launch application' -ex run \
    -ex 'break fault.c:13' -ex continue -ex 'info cuda kernels' -ex backtrace -ex kill ./a.out 2>&1)
contains "$said" 'Switching focus to CUDA kernel'
grep -E '^#0 .*main_l10.*fault\.c:13' <<<"$said" || same "$said" 'a stop at fault.c:13'
