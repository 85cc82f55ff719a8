#!/bin/bash
# CMake finds OpenMP, and links a program from C and one from C++.
# suite: slow
needs cmake make g++
cp "$ROOT"/tests/linking/parts/{*.c,*.h,*.cpp} "$HERE/parts/CMakeLists.txt" .
CC=ompicc CFLAGS=--devs=cpu cmake -B build
cmake --build build --parallel 2
prints 4841 build/from_c
prints 4841 build/from_cxx
