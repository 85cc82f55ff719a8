#!/bin/bash
# Each of the warnings about classic mistakes can be turned off, or into an error.
compile() {
    ompicc --devs=cpu -I"$ROOT/tests/cases" -c "$HERE/classic-mistakes.c" "$@" 2>&1
}

for name in lost-store unmapped-pointer shared-accumulator; do
    output=$(compile "-Wno-ompicc-$name")
    contains "$output" "[-Wompicc-"
    [[ $output != *"$name"* ]]
    fails_with "[-Wompicc-$name]" compile "-Werror=ompicc-$name"
done
prints "" compile -w
