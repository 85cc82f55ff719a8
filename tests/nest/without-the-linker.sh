#!/bin/bash
# On a node that lacks ompicc-link, the kernels that the program holds serve every launch.
# modules: cuda opencl
export OMPICC_OPENCL_MASK=cpu OMPICC_TRACE=1 OMPICC_CACHE_DIR=$PWD/cache
cp -a "$PREFIX" prefix
prefix/bin/ompicc --devs="$MODULE" --devopt --no-prebuild -O1 -I"$ROOT/tests/cases" \
    "$HERE/parts/mixture.c" -lm
rm prefix/libexec/ompicc/ompicc-link
./a.out 2>trace
same "$(sed -n 's/.* launch .* (\(.*\)), .*/\1/p' trace | sort -u)" plain
