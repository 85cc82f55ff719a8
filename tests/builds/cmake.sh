#!/bin/bash
# CMake finds OpenMP, and links a program from C and one from C++. The first still finds the
# runtime when it is installed.
# suite: slow
needs cmake make g++
cp "$ROOT"/tests/linking/parts/{*.c,*.h,*.cpp} "$HERE/parts/CMakeLists.txt" .
CC=ompicc CFLAGS=--devs=cpu cmake -B build -DCMAKE_INSTALL_PREFIX=installed
cmake --build build --parallel 2
prints 4841 build/from_c
prints 4841 build/from_cxx
cmake --install build
prints 4841 installed/bin/from_c

cp -a "$PREFIX" 'a prefix'
CC="$PWD/a prefix/bin/ompicc" CFLAGS=--devs=cpu cmake -B spaced
cmake --build spaced --target from_c
prints 4841 spaced/from_c
