#!/bin/bash
# What a release's objects may refer to by name is still there: the runtime's symbols, and the
# builtins and library functions that their IR calls.
nm -D --defined-only --format=just-symbols "$PREFIX/lib/libompicc.so.1" | sort -u >runtime.txt
{
    grep -oP '^BUILTIN\(\K\w+' "$ROOT/compiler/ir/builtins.def"
    for source in "$ROOT"/devlibs/portable/*.c; do
        cc -w -c -fno-builtin "$source" -o part.o
        nm --defined-only --extern-only --format=just-symbols part.o
    done
} | sort -u >device.txt

for stored in "$HERE"/parts/format-*; do
    for list in runtime.txt device.txt; do
        prints "" comm -23 <(sort "$stored/$list") "$list"
    done
done
