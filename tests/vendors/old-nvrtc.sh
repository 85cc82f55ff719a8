#!/bin/bash
# Older CUDA toolkits take the cases' kernels for older GPUs. OLD_TOOLKITS has pairs such as
# sm_35:/opt/cuda-11.8.
# suite: slow
needs_module cuda
[[ ${OLD_TOOLKITS-} ]] || skip "OLD_TOOLKITS names no older CUDA toolkit"
for pair in $OLD_TOOLKITS; do
    for source in "$ROOT"/tests/cases/{core,language,openmp,vendors}/*.c; do
        said=$(CUDA_HOME=${pair#*:} ompicc --devs=cuda --devopt --arch="${pair%%:*}" -O2 \
            -I"$ROOT/tests/cases" -c "$source" -o case.o 2>&1)
        [[ $said != *rejected* ]] || same "$said" "no kernel that is rejected"
    done
done
