#!/bin/bash
# Launches that go out in graphs are the same, and in the same order, as those that go singly.
needs_module cuda
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_cuda_stand_in
build_toolkit toolkit 16 80
export CUDA_HOME=$PWD/toolkit OMPICC_CACHE_DIR=$PWD/cache STAND_IN_PARAMETERS=3
ompicc --devs=cuda --devopt --no-prebuild -O2 "$HERE/parts/repeats.c"
OMPICC_WAIT=1 ./a.out >singly
STAND_IN_LOG=calls ./a.out >batched
cmp singly batched
launches=$(grep -c '^kernel' singly)
((launches > 8000 && $(grep -cx cuLaunchKernel calls) < launches / 2))
prints 2 grep -cx cuGraphInstantiateWithFlags calls

OMPICC_CUDA_GRAPHS=0 STAND_IN_LOG=plain ./a.out | cmp singly
same "$(grep -cx cuLaunchKernel plain)" "$launches"

for name in cuGraph{Create,AddKernelNode,InstantiateWithFlags,ExecKernelNodeSetParams,Launch}; do
    fails_with "$name gave" env STAND_IN_FAIL="$(grep -m1 "^$name" calls)" ./a.out
done
