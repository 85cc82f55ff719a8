#!/bin/bash
# Tracing, profiling and checking keep up with many host threads, and count every launch.
ompicc -O1 --devs=cpu -pthread -I"$ROOT/tests/cases" "$HERE/many-threads.c" -lm
OMPICC_CHECK=1 OMPICC_TRACE=1 OMPICC_PROFILE=1 ./a.out 2>said || same "$(grep -v trace: said)" ""
same "$(grep -c 'launch work_' said)" 960
grep -Eq 'many-threads.c:[0-9]+ +960 ' said
same "$(grep -c warning said)" 0
