#!/bin/bash
# The acceptance cases for C++ that are scripts.
# modules: each
# suite: slow
needs_cxx
needs cmake
for script in "$ROOT"/tests/cases/cxx/parts/*.sh; do
    (cd "$(mktemp -d -p .)" && bash "$script" "$MODULE")
done
