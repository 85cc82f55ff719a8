#!/bin/bash
# Under -g a CUDA binary maps its instructions to the user's lines, and without it does not.
needs_module cuda
needs readelf
cp "$HERE/parts/fault.c" .
# lines_in_binary OPTION...: the lines of fault.c in the first GPU binary within the object.
lines_in_binary() {
    ompicc --devs=cuda --devopt --arch=sm_80 -O2 "$@" -c fault.c
    python3 -c '
import sys
held = open("fault.o", "rb").read()
sys.stdout.buffer.write(held[held.index(b"\x7fELF", 1) :])' >kernel.cubin
    readelf --wide --debug-dump=decodedline kernel.cubin 2>/dev/null |
        awk '$1 ~ /fault\.c$/ { printf " %s ", $2 }'
}
contains "$(lines_in_binary -g)" ' 13 '
contains "$(readelf --wide --symbols kernel.cubin)" 'main_l10'
prints '' lines_in_binary

# The assembler has no way to read a quotation mark in a file's name.
cp fault.c 'the "last".c'
same "$(ompicc --devs=cuda --devopt --arch=sm_80 -g -c 'the "last".c' 2>&1)" ''
