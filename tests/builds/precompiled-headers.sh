#!/bin/bash
# Meson's and CMake's precompiled headers, whose directives count as if they were in the source.
# suite: slow
needs meson ninja cmake clang-19
mkdir headers
cat >headers/common.h <<'END'
#include <stdio.h>
typedef struct {
    int value;
} Box;
static inline int doubled(Box box)
{
#pragma omp target map(box)
    box.value *= 2;
    return box.value;
}
END
cat >main.c <<'END'
int main(void) { printf("%d\n", doubled((Box){21})); }
END
cat >meson.build <<'END'
project('box', 'c')
executable('box', 'main.c', c_pch: 'headers/common.h', dependencies: dependency('openmp'))
END
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(box C)
add_executable(box main.c)
target_precompile_headers(box PRIVATE headers/common.h)
END
export CC=ompicc CFLAGS=--devs=cpu OMPICC_CC
for OMPICC_CC in gcc clang-19; do
    meson setup "meson-$OMPICC_CC"
    cmake -G Ninja -B "cmake-$OMPICC_CC"
    for folder in {meson,cmake}-"$OMPICC_CC"; do
        ninja -C "$folder"
        prints 42 "$folder/box"
        contains "$(OMPICC_TRACE=1 "$folder/box" 2>&1)" launch
    done
done
