#!/bin/bash
# Random team-level control flow gives on a device what it gives without its directives.
# SEED and COUNT choose other kernels.
# modules: each
python3 "$HERE/parts/control_flow.py" "${SEED:-1}" "${COUNT:-4}" >random.c
ompicc --devs="$MODULE" -O1 random.c
OMP_TARGET_OFFLOAD=mandatory ./a.out
