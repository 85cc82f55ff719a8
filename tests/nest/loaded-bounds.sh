#!/bin/bash
# A bound such as p->n sizes the grid, and an outdated copy of it on the host changes no result.
# modules: opencl
# shellcheck source=tests/modules/parts/helpers.bash
source "$ROOT/tests/modules/parts/helpers.bash"
use_pocl
export OMPICC_OPENCL_MASK=cpu OMPICC_TRACE=1
ompicc --devs=opencl --devopt --no-prebuild -O1 -I"$ROOT/tests/cases" \
    "$HERE/parts/loaded-bounds.c" -lm

# grid FUNCTION: of its launch in the trace.
grid() {
    sed -n "s/.* launch $1_l[0-9]* .*), \(.*\) threads.*/\1/p" trace
}

# 100,000 iterations, of which a thread takes one or four.
./a.out 2>trace
[[ $(grid fill) =~ ^(98|391)x1x1\ groups\ of\ 256x1x1$ ]]
grep -q 'launch multiply.*tiled' trace
tiles=$(grid multiply)

# The grid that the host's copy suggests serves a plain loop. Tiles must be counted exactly.
for outdated in 150 1000; do
    ./a.out "$outdated" 2>trace
    same "$(grid multiply)" "$tiles"
done
./a.out 0 2>trace
./a.out -5 2>trace
