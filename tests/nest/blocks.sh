#!/bin/bash
# Blocks in vector registers keep each result's bits, at sizes that leave tiles and blocks unfilled.
ompicc --devs=cpu -O2 -pthread "$HERE/parts/blocks.c"
OMPICC_TRACE=1 ./a.out 2>trace
for nest in product in_place cosines triangle batches own_row; do
    grep -q "launch ${nest}_l[0-9]* (blocked" trace
done

# With one array for its input and output, the last nest must run as it is written.
[[ $(grep 'launch own_row' trace | tail -1) != *blocked* ]]
