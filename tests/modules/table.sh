#!/bin/bash
# Every operation of a module's table, from several threads at once.
# modules: each
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
build_exercise
if [[ $MODULE == cpu ]]; then
    ./exercise "$PREFIX/lib/ompicc/cpu.so" --no-kernel
else
    ./exercise "$PREFIX/lib/ompicc/$MODULE.so"
fi
