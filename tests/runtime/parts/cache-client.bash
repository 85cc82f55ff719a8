# shellcheck shell=bash
# Builds ./client from cache-client.c. It is static, so that all its file calls are the cache's.
cc -static -D_GNU_SOURCE -DOMPICC_VERSION='"test"' -I"$ROOT/runtime" -I"$ROOT/runtime/include" \
    "$HERE/parts/cache-client.c" "$ROOT"/runtime/{binary/cache,base/report,base/support}.c -o client ||
    skip "the headers of xxHash, or the static C library, are not installed"
export OMPICC_CACHE_DIR=$PWD/cache BOUND=1000000 ENTRIES=2 ROUNDS=2

# has_hits COUNT: the client gets right answers, and that many from the cache.
has_hits() {
    ./client 2>said
    same "$(tail -n 1 said)" "$1 hits"
}
