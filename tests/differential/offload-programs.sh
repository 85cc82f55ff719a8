#!/bin/bash
# Random offload programs give the results of a sequential build, or of the model of mapping.
# With `cpu` masked, PoCL takes a GPU's schedules.
# modules: each
# suite: slow

count=35
[[ $MODULE != cpu ]] || count=200
OMPICC_OPENCL_MASK=cpu python3 -B "$HERE/fuzz" --prefix "$PREFIX" -m "$MODULE" -j 1 --count "$count"
if [[ -e $PREFIX/libexec/ompicc/ompicc-cxx ]]; then
    python3 -B "$HERE/fuzz" --prefix "$PREFIX" -m "$MODULE" -j 1 --count 20 --cxx
fi
