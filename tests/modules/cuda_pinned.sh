#!/bin/bash
# A mapped section may run out of memory that the program has pinned.
# modules: cuda
ompicc --devs=cuda "$HERE/parts/partly_pinned.c" -ldl
prints right ./a.out
