#!/bin/bash
# A Meson project in C++ finds OpenMP, and offloads.
# suite: slow
needs_cxx
needs meson ninja
cp "$ROOT/samples/forall.cpp" .
echo "project('p', 'cpp')
executable('forall', 'forall.cpp', dependencies: dependency('openmp'))" >meson.build
CXX=ompicxx meson setup build
meson compile -C build
prints 499500 build/forall
