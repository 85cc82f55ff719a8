#!/bin/bash
# A gcc of version 15 or later can be the host compiler: $CURRENT_GCC, or the first on the path.
# modules: each
# shellcheck source=tests/commands/parts/host_compiler.bash
source "$HERE/parts/host_compiler.bash"
for compiler in ${CURRENT_GCC:+"$CURRENT_GCC"} gcc-{18..15} gcc; do
    if version=$("$compiler" -dumpversion 2>/dev/null) && ((${version%%.*} >= 15)); then
        OMPICC_CC=$compiler check_host_compiler
        exit
    fi
done
skip 'there is no gcc 15 or later; set CURRENT_GCC'
