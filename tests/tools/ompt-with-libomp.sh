#!/bin/bash
# LLVM's libomp starts the tool itself. That happens once, and the tool still hears of devices.
needs clang-19
cc -shared -fPIC -I"$PREFIX/include/ompicc" "$HERE/parts/tool.c" -o tool.so
events=$(sed 's/HOST/-1/; /^map/d' "$HERE/parts/events")
export OMP_TOOL_LIBRARIES=./tool.so

OMPICC_CC=clang-19 ompicc --devs=cpu -O2 -rdynamic "$HERE/parts/work.c" -o by-clang
prints "$events" ./by-clang
TOOL_FORM=trace prints "$events" ./by-clang

libomp=$(ldd by-clang | awk '/libomp\.so/ { print $3 }')
ompicc --devs=cpu -O2 -rdynamic "$HERE/parts/work.c" -o by-gcc
prints "$events" env LD_PRELOAD="$libomp" ./by-gcc
