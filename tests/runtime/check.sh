#!/bin/bash
# OMPICC_CHECK stops at wild accesses, warns of doubtful ones, and says nothing of a right program.
cp "$HERE/parts/slips.c" .
ompicc -O2 -w --devs=cpu slips.c -o slips
export OMPICC_CHECK=1

warns() {
    ./slips "$1" 2>said
    contains "$(cat said)" "$2"
    same "$(grep -c warning said)" 1
}

same "$(./slips 2>&1)" ""
fails_with "slips.c:27: error: 'source' is read outside the mapped section 'a[:100]'" ./slips past
fails_with "up to 8 bytes before it" ./slips before
fails_with "slips.c:27: error: 'source' is read at" ./slips unmapped
fails_with "slips.c:33: error: 'vector.values' is written at" ./slips shallow
fails_with "slips.c:21: note: that is the host's 'a[:100]'" ./slips shallow
warns allocated "slips.c:27: warning: 'source' is read on the device, but was only allocated"
warns stale "slips.c:27: warning: 'source' is stale"
warns global "slips.c:27: warning: 'scale' is stale"
warns leak "slips.c:21: warning: 'a[:100]' (800 bytes) is still mapped"
