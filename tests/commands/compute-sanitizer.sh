#!/bin/bash
# compute-sanitizer passes a sound program, and names the user's line of a stray store.
# modules: cuda
needs compute-sanitizer
ompicc --devs=cuda -O2 -g "$HERE/parts/fault.c"
contains "$(compute-sanitizer --error-exitcode 1 ./a.out)" 'ERROR SUMMARY: 0 errors'
fails_with 'fault.c:13' compute-sanitizer --error-exitcode 1 ./a.out stray
