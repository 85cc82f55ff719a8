#!/bin/bash
# Whichever call of the CUDA driver fails, the result is right or the program says why it stops.
needs_module cuda
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_cuda_stand_in
ompicc --devs=cuda -DCOMPUTES=0 "$HERE/parts/round_trip.c"
fail_each_call ./a.out
fails_with "round_trip.c:14" env STAND_IN_FAIL=cuLaunchKernel ./a.out
fails_with "cuInit gave CUDA_ERROR_UNKNOWN" env STAND_IN_FAIL=cuInit ./a.out
