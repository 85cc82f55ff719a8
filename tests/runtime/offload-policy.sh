#!/bin/bash
# OMP_TARGET_OFFLOAD, OMP_DEFAULT_DEVICE and OMPICC_DEVICES, with a device and without.
unset OMP_TARGET_OFFLOAD OMP_DEFAULT_DEVICE OMPICC_DEVICES
ompicc --devs=cpu "$HERE/parts/where.c" -o where

prints "1 0 device" ./where
OMP_TARGET_OFFLOAD=" Disabled " prints "0 0 host" ./where 2>said
same "$(cat said)" ""
OMP_TARGET_OFFLOAD=mandatory OMP_DEFAULT_DEVICE=1 prints "1 1 host" ./where
OMP_TARGET_OFFLOAD=mandatory OMP_DEFAULT_DEVICE=5 fails_with "where.c:8: error" ./where
OMP_DEFAULT_DEVICE=5 prints "1 5 host" ./where 2>said
contains "$(cat said)" "there is no device 5"

OMPICC_DEVICES=cuda prints "0 0 host" ./where 2>said
same "$(grep -c 'no device was found' said)" 1
contains "$(cat said)" "cpu: OMPICC_DEVICES leaves it out"
OMPICC_DEVICES=cuda OMP_TARGET_OFFLOAD=mandatory fails_with "none was found" ./where
OMPICC_DEVICES=gpu fails_with "OMPICC_DEVICES names 'gpu'" ./where
OMPICC_HEAP_SIZE=lots fails_with "OMPICC_HEAP_SIZE is 'lots'" ./where
contains "$(OMP_DISPLAY_ENV=true OMPICC_HEAP_SIZE=2m ./where 2>&1)" "OMPICC_HEAP_SIZE = '2097152'"
