#!/bin/bash
# Every pass is listed and can be dumped, for every module, and a wrong name is refused.
# suite: slow
source=("$HERE/parts/mixture.c" -I"$ROOT/tests/cases" -c --devs=all --devopt --no-prebuild)

ompicc --devopt --list-passes >list
same "$(cut -d' ' -f1 list | sort | uniq -d)" ''
grep -q '^lift-loops .*(optional)$' list
modules=$(find "$PREFIX/lib/ompicc" -name '*.so' | wc -l)
regions=$(cat "$HERE/parts/mixture.c" "$ROOT/tests/cases/case.h" | grep -c 'pragma omp target')

while read -r pass _; do
    ompicc "${source[@]}" --devopt --dump="$pass" >dump
    (($(grep -c ", after $pass\$" dump) >= modules * regions))
    # Each heading has something under it.
    awk '/, after / && bare { exit 1 } { bare = /, after / } END { exit bare }' dump
done <list

fails_with "there is no pass 'lift'" ompicc "${source[@]}" --devopt --dump=lift
fails_with "there is no pass 'lift'" ompicc "${source[@]}" --devopt --disable=tile,lift
fails_with "there is no pass ''" ompicc "${source[@]}" --devopt --dump=
fails_with "'generate'" ompicc "${source[@]}" --devopt --disable=generate
