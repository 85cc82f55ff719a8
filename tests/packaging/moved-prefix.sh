#!/bin/bash
# A prefix works after a move to a name with spaces, and its programs link its own runtime.
# modules: each
moved="$PWD/new place, café"
mkdir -p "$moved"
cp -a "$PREFIX"/. "$moved"
"$moved/bin/ompicc" --devs="$MODULE" "$ROOT"/tests/linking/parts/{main,total,weights}.c
prints 4841 ./a.out
contains "$(ldd a.out)" "$moved/lib/libompicc.so"

ln -s "$moved/bin/ompicc" linked-ompicc
./linked-ompicc --devs="$MODULE" -c "$ROOT"/tests/linking/parts/{total,weights}.c
"$moved/bin/ompiconf" --libs | xargs gcc "$ROOT/tests/linking/parts/main.c" total.o weights.o
prints 4841 ./a.out
contains "$(ldd a.out)" "$moved/lib/libompicc.so"

rm -f "$moved/lib/ompicc/opencl.so"
fails_with "the module 'opencl' is not installed" "$moved/bin/ompicc" --devs=opencl a.c
