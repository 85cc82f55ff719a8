#!/bin/bash
# Random valid C gives the same bits on the device as from the host compiler.
# SEED and COUNT choose other programs.
# modules: each

seed=${SEED:-0} count=${COUNT:-6}
python3 -B "$HERE/parts/generate.py" "$seed" "$count" >programs.c
ompicc --devs="$MODULE" -O1 -w -ffp-contract=off -I"$HERE/parts" programs.c -o programs
prints "$count of $count agree" env OMP_TARGET_OFFLOAD=mandatory ./programs
