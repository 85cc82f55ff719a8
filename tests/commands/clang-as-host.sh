#!/bin/bash
# clang can be the host compiler.
# modules: each
needs clang-19
# shellcheck source=tests/commands/parts/host_compiler.bash
source "$HERE/parts/host_compiler.bash"
OMPICC_CC=clang-19 check_host_compiler
