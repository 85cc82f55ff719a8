#!/bin/bash
# The eight spellings of a matrix product get one schedule on a GPU, which is tiled.
for module in cuda opencl; do
    [[ -e $PREFIX/lib/ompicc/$module.so ]] || continue
    ompicc --devs="$module" --devopt --no-prebuild -Rpass=ompicc -I"$ROOT/tests/cases" -c \
        "$ROOT/tests/cases/nests/product-spellings.c" 2>remarks
    sed -n 's/.*spellings.c:.*remark: \(.*tiled.*\)/\1/p' remarks >tiled
    same "$(wc -l <tiled)" 8
    same "$(sort -u tiled | wc -l)" 1
done
[[ -e tiled ]] || skip "no GPU module is installed"
