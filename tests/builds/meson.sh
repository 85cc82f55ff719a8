#!/bin/bash
# Meson finds OpenMP, and builds a shared library with warnings as errors.
# suite: slow
needs meson ninja
cp "$ROOT"/tests/linking/parts/*.[ch] .
cp "$HERE/parts/meson.build.in" meson.build
CC=ompicc CFLAGS=--devs=cpu meson setup build
meson compile -C build
prints 4841 build/program
