#!/bin/bash
# The fuzzer's targets build, and survive some of their seeds and each input that once crashed one.
library=$ROOT/build/compiler/libcompiler.a
[[ -e $library ]] || skip "there is no build folder"

# shellcheck source=tests/fuzz/parts/seeds.bash
source "$HERE/parts/seeds.bash"

build() {
    cc -D_GNU_SOURCE -I"$ROOT/runtime/include" "$HERE/parts/"{replay,"$1"}.c "${@:2}" -lm -o "$1"
}

compiler=(-I"$ROOT/compiler" "$HERE/parts/fresh.c" -T "$HERE/parts/fresh.ld" "$library")
build source "${compiler[@]}"
build image "${compiler[@]}"
build reply -I"$ROOT/runtime" "$ROOT/runtime/base/support.c" \
    -no-pie -Wl,--unresolved-symbols=ignore-all

write_seeds seeds "$ROOT/tests/teams" "$ROOT/samples"
mkdir images
FUZZ_IMAGES=images ./source seeds/* "$HERE"/parts/crashes/source-* 2>/dev/null
./image images/* "$HERE"/parts/crashes/image-* 2>/dev/null
./reply images/*
