#!/bin/bash
# A kernel that the vendor refuses is called our fault, and is kept with the log.
needs_module opencl
export REAL_MODULE=$PREFIX/lib/ompicc/cpu.so TMPDIR=$PWD OMPICC_CACHE_SIZE=0
unset OMPICC_DEVICES
cp -r "$PREFIX" prefix
cp "$HERE/parts/repeat.c" .
prefix/bin/ompicc --devs=opencl --devopt --no-prebuild repeat.c -o repeat
cc -shared -fPIC -I"$ROOT/runtime/include" -DNAME='"opencl"' -DGPUS='"a"' \
    "$HERE/parts/stand-in-module.c" -o prefix/lib/ompicc/opencl.so

./repeat >/dev/null 2>said && false
contains "$(cat said)" "repeat.c:11: error: the compiler of device 0"
contains "$(cat said)" "a fault in ompicc"
kept=$(echo "$PWD"/ompicc-rejected-*.txt)
contains "$(cat said)" "$kept"
contains "$(cat "$kept")" "the stand-in's log"
contains "$(cat "$kept")" "main_l11"
