#!/bin/bash
# The CUDA module's copies through pinned memory, against a driver that puts them off.
needs_module cuda
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
build_exercise
use_cuda_stand_in
./exercise "$PREFIX/lib/ompicc/cuda.so" --no-kernel
