#!/bin/bash
# Nsight Compute names a kernel by its function and line, and shows the user's source beside it.
# modules: cuda
needs ncu
ompicc --devs=cuda -O2 -g "$HERE/parts/fault.c"
said=$(ncu --section LaunchStats --import-source yes --export report ./a.out 2>&1) || true
[[ $said != *ERR_NVGPUCTRPERM* ]] || skip 'this user may not read the performance counters'
contains "$said" 'Profiling "main_l10"'
contains "$(ncu --import report.ncu-rep --page source --print-source cuda,sass)" \
    'squares[i * stride] = square;'
