#!/bin/bash
# Whatever is wrong with the kernel cache, the program gives its result.
# modules: each
[[ $MODULE != cpu ]] || skip "the cpu module has no cache"
export OMPICC_CACHE_DIR=$PWD/cache OMPICC_TRACE=1
ompicc --devs="$MODULE" --devopt --no-prebuild "$HERE/parts/repeat.c" -o repeat

loads_from() {
    prints 2497500 ./repeat 2>trace
    contains "$(grep ' load ' trace)" "from $1"
}

loads_from source
loads_from "the cache"
folder=$(echo cache/*)
# The kernel's binary, and what ompicc-link made of its IR.
entries=("$folder"/*)
same "$(stat -c %a "$folder" "${entries[@]}" | uniq | xargs)" "700 600"

truncate -s 100 "${entries[@]}"
loads_from source
for entry in "${entries[@]}"; do
    printf 'damage' | dd of="$entry" bs=1 seek=200 conv=notrunc status=none
done
loads_from source
loads_from "the cache"

rm "${entries[@]}"
mkfifo "${entries[@]}"
loads_from source

# PoCL has a cache of its own, which a home that cannot be written must not stop.
touch home
(
    unset POCL_CACHE_DIR XDG_CACHE_HOME
    HOME=$PWD/home TMPDIR=$PWD OMPICC_CACHE_DIR=home/cache loads_from source
)

# Others could have put code there.
chmod 777 "$folder"
loads_from source
chmod 700 "$folder"

# What a killed writer left behind goes when room is needed.
rm "${entries[@]}"
truncate -s 20M "${entries[0]}.draft"
OMPICC_CACHE_SIZE=10M loads_from source
same "$(echo "$folder"/*)" "${entries[*]}"

touch file
OMPICC_CACHE_DIR=file/cache loads_from source

# Processes that start together, as MPI ranks do, leave each entry whole, and once.
rm -r cache
ranks=()
for rank in 1 2 3; do
    ./repeat >"printed$rank" 2>/dev/null &
    ranks+=($!)
done
wait "${ranks[@]}"
same "$(cat printed? | xargs)" "2497500 2497500 2497500"
same "$(echo "$folder"/*)" "${entries[*]}"
loads_from "the cache"

# What the compiler builds ahead is the variant that the launch wants.
rm -r cache
ompicc --devs="$MODULE" --devopt -j2 "$HERE/parts/repeat.c" -o repeat
loads_from "the cache"
