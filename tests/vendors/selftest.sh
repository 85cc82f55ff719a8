#!/bin/bash
# Every check of `ompiconf --selftest` passes, and one that fails is named and fails alone.
# modules: each
# suite: slow
report=$(ompiconf --selftest="$MODULE")
contains "$report" "Device name"
contains "$report" "works:   two-locks"
contains "$report" " passed, 0 failed"
contains "$report" "Every check passed"
[[ $MODULE == cpu ]] || exit 0

cp -r "$PREFIX" prefix
checks=prefix/libexec/ompicc/selftest
sed -i 's/list.items\[i\] = 7/list.items[i] = 8/' "$checks/pointers.c"
sed -i 's/alarm(.*/alarm(2);/' "$checks/main.c"
sed -i '/omp_unset_lock(&lock)/d' "$checks/locks.c"
report=$(prefix/bin/ompiconf --selftest=cpu) && false
contains "$report" "pointer-in-struct gave a wrong result"
contains "$report" "tested-lock failed"
contains "$report" "did not end in time"
contains "$report" "works:   product"
contains "$report" "Do not trust"
