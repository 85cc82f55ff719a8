#!/bin/bash
# Regions are queued without a wait where nothing could tell, and only there.
needs_module cuda
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_cuda_stand_in
build_toolkit toolkit 16 80
export CUDA_HOME=$PWD/toolkit OMPICC_CACHE_DIR=$PWD/cache STAND_IN_LOG=calls STAND_IN_GPUS=2
program=$HERE/parts/time_loops.c
ompicc --devs=cuda --devopt --no-prebuild -w -O2 "$program" -lm -pthread

# most_queued LOOP [VARIABLE...]: the most kernels that were queued at once.
most_queued() {
    rm -f calls
    env "${@:2}" ./a.out "$1" >/dev/null 2>&1 || echo "$1 has failed"
    awk '/cuLaunchKernel/ && ++queued > most { most = queued }
         /cuStreamSynchronize/ { queued = 0 }
         /observed/ && queued { print "line " NR " could tell" }
         END { print most }' calls
}

# Each kernel's first launch is waited for.
for loop in scalars swapped small_copies through_record helpers; do
    same "$loop $(most_queued $loop)" "$loop 19"
done
prints 5 most_queued ways_out
for loop in timer volatile_{store,load,member,in_callee} atomic_{object,builtin} flush assembly \
    weak_callee cleanup array_length update clauses copies_back frees prints foreign_memory \
    two_devices other_thread; do
    same "$loop $(most_queued "$loop")" "$loop 1"
done
for variable in OMPICC_WAIT OMPICC_TRACE OMPICC_PROFILE; do
    prints 1 most_queued scalars $variable=1
done

# fail_late LOOP [VARIABLE...]: what is said if the last kernel faults.
fail_late() {
    most_queued "$@" >/dev/null
    local last
    last=$(grep -Ev '^(nvrtc|observed)' calls | grep -nx command | tail -1)
    if env "${@:2}" STAND_IN_FAIL="${last%:*}" ./a.out "$1" 2>&1; then echo "no failure"; fi
}
place_of() {
    echo "time_loops.c:$(grep -n -m1 -F "$1" "$program" | cut -d: -f1)"
}
first=$(place_of '/* first */') second=$(place_of '/* second */')
said=$(fail_late two_regions)
contains "$said" "$first: error: cannot run this target region, or one that was queued with it"
contains "$said" "$second: note: this target region was queued with it"
contains "$said" OMPICC_WAIT=1
[[ $said != *finished* && $said != *"no failure"* ]]
contains "$(fail_late two_regions OMPICC_WAIT=1)" "$second: error: cannot run this target region on"
only=$(place_of 'map(to : from')
contains "$(fail_late swapped)" "$only: error: cannot run this target region on"
