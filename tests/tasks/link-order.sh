#!/bin/bash
# Deferred work is joined whether our runtime comes before or after the host's in the link.
ompicc --devs="$MODULE" -I"$ROOT/tests/cases" -c "$HERE/joins.c"
gcc -fopenmp -c "$HERE/parts/wait.c"
read -ra libraries < <(ompiconf --libs)
gcc joins.o wait.o "${libraries[@]}" -o ours-first
gcc joins.o wait.o -Wl,--no-as-needed -lgomp "${libraries[@]}" -o gomp-first
./ours-first
./gomp-first
