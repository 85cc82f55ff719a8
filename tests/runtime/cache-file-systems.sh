#!/bin/bash
# The cache on a full disk, and on a file system that two hosts mount, each remembering old answers
# as an NFS client does. The mounts are in a name space of this test's own.
needs unshare bindfs
if [[ -z ${HAS_OWN_MOUNTS-} ]]; then
    unshare --mount --pid --fork true || skip "mounting is not allowed here"
    HAS_OWN_MOUNTS=1 BASH_ENV=$ROOT/tests/harness/scenario.bash \
        exec unshare --mount --pid --fork --kill-child bash "$0"
fi
# shellcheck source=tests/runtime/parts/cache-client.bash
source "$HERE/parts/cache-client.bash"
mkdir small server first second squashed

mount -t tmpfs -o size=32k tmpfs small
OMPICC_CACHE_DIR=small has_hits 1
contains "$(cat said)" "No space left on device"
same "$(find small -type f | wc -l)" 1
mount -o remount,ro small
OMPICC_CACHE_DIR=small has_hits 2

for host in first second; do
    bindfs -o attr_timeout=1,entry_timeout=1,negative_timeout=1 server "$host" ||
        skip "FUSE cannot be mounted here"
done

# Sixteen ranks, all with process id 1, while the bound makes them delete each other's entries.
ranks=()
for rank in {1..8}; do
    for host in first second; do
        OMPICC_CACHE_DIR=$host BOUND=200000 ENTRIES=12 ROUNDS=4 unshare --pid --fork ./client \
            2>"said-$host-$rank" &
        ranks+=($!)
    done
done
for rank in "${ranks[@]}"; do
    wait "$rank"
done
same "$(find server -name '*.??????' -type f)" ""

# Entries from a host whose clock is ahead neither escape the bound nor keep new ones out.
touch -d tomorrow server/*/*
OMPICC_CACHE_DIR=server BOUND=100000 ENTRIES=30 ROUNDS=1 ./client 2>said
(($(cat server/*/* | wc -c) <= 100000))
OMPICC_CACHE_DIR=server BOUND=100000 ./client 2>said
OMPICC_CACHE_DIR=server BOUND=100000 has_hits 4

# Where the server gives our files to `nobody`, anybody could have written them.
bindfs --force-user=65534 server squashed
OMPICC_CACHE_DIR=squashed has_hits 0
contains "$(cat said)" "it belongs to another user"
