#!/bin/bash
# A program is right without any one optional pass, and without all of them.
# modules: each
# suite: slow
export OMPICC_OPENCL_MASK=cpu OMPICC_TRACE=1

run_without() {
    ompicc --devs="$MODULE" --devopt --no-prebuild -O1 -I"$ROOT/tests/cases" \
        ${1:+--devopt --disable="$1"} "$HERE/parts/mixture.c" -lm
    ./a.out 2>trace || same "without $1: $(grep -v ': trace: ' trace)" 'no failure'
}

optional=$(ompicc --devopt --list-passes | sed -n 's/ .*(optional)$//p')
for pass in $optional; do
    run_without "$pass"
done
run_without "$(paste -sd, <<<"$optional")"

# The variants that are made at run time do without it too.
if [[ $MODULE != cpu ]]; then
    run_without ''
    contains "$(grep 'launch square' trace)" '(tiled'
    run_without stage,tile
    [[ $(grep 'launch square' trace) == *'(distinct'* ]]
fi
