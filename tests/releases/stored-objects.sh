#!/bin/bash
# Objects that a release compiled still link and run, alone and beside objects of today.
# modules: each
[[ $(uname -m) == x86_64 ]] || skip "the stored objects are for x86-64"

expected=$'499500 180\n11\n999\n10.0 5 0'
ompicc --devs="$MODULE" -O2 -c "$HERE"/parts/{program,library}.c
for stored in "$HERE"/parts/format-*; do
    ompicc --devs="$MODULE" "$stored"/{program,library}.o -o old
    ompicc --devs="$MODULE" "$stored/program.o" library.o -o old-caller
    ompicc --devs="$MODULE" program.o "$stored/library.o" -o old-callee
    for program in old old-caller old-callee; do
        prints "$expected" "./$program"
    done
done
