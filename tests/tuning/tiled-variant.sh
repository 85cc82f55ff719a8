#!/bin/bash
# The schedules that only GPUs get are what runs under Oclgrind, and they have no race.
needs oclgrind
for name in repeated-bodies tiled-loops aliased-arguments; do
    ompicc --devs=opencl --devopt --no-prebuild -O1 -DSMALL -I"$ROOT/tests/cases" \
        "$HERE/$name.c" -o program -lm
    OMPICC_TRACE=1 oclgrind --data-races --log reports ./program 2>"$name.trace"
    test ! -s reports
done
grep -q tiled tiled-loops.trace
# Two of the last program's three launches have aliased arguments.
test "$(grep -c tiled aliased-arguments.trace)" = 1
