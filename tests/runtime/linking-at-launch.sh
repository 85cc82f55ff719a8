#!/bin/bash
# A kernel that calls into another file is finished once, and again when that file changes.
# modules: each
[[ $MODULE != cpu ]] || skip "the cpu module's kernels are whole"
cp -r "$PREFIX" prefix
export OMPICC_CACHE_DIR=$PWD/cache
cat >main.c <<'END'
#include <stdio.h>
int answer(void);
#pragma omp declare target(answer)
int main(void)
{
    int result = 0;
#pragma omp target map(from: result)
    result = answer();
    printf("%d\n", result);
}
END
build_with() {
    printf 'int answer(void) { return %d; }\n#pragma omp declare target(answer)\n' "$1" >other.c
    prefix/bin/ompicc --devs="$MODULE" main.c other.c -o program
}
build_with 1
prints 1 ./program
build_with 2
prints 2 ./program

chmod -x prefix/libexec/ompicc/ompicc-link
prints 2 ./program
rm -r cache
fails_with "main.c:7: error: this target region must be finished by" ./program
