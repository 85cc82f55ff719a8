#!/bin/bash
# Releasing always works in a late exit handler; copying does where no vendor's library is needed.
# modules: each
ompicc --devs="$MODULE" "$HERE/parts/late.c" -o late
if [[ $MODULE == cpu ]]; then
    prints $'released\n42' ./late
else
    fails_with $'released\n'"$HERE/parts/late.c:11: error: device 0 is used while the program exits" ./late
fi
