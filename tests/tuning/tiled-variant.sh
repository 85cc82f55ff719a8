#!/bin/bash
# The tiled variant, which only GPUs get, is what runs under Oclgrind, and it has no race.
needs oclgrind
for name in jammed-loops repeated-bodies aliased-arguments; do
    ompicc --devs=opencl --devopt --no-prebuild -O1 -DSMALL -I"$ROOT/tests/cases" \
        "$HERE/$name.c" -o program -lm
    OMPICC_TRACE=1 oclgrind --data-races --log reports ./program 2>trace
    grep -q tiled trace
    test ! -s reports
done
# Two of the last program's three launches have aliased arguments.
test "$(grep -c tiled trace)" = 1
