#!/bin/bash
# A program that knows nothing of OpenMP opens a library, closes it and opens it again.
# modules: each
ompicc --devs="$MODULE" -O2 -fPIC -shared "$HERE"/parts/{total,weights}.c \
    -o libtotal.so
prints $'4841\n9682\n14523' python3 "$HERE/parts/reopen.py" ./libtotal.so
