#!/bin/bash
# An integer division by zero in host code ends the program after a region as it does before one.
# modules: each
[[ $(uname -m) == x86_64 ]] || skip "this processor does not trap"
[[ -z ${ASAN_OPTIONS-} ]] || skip "the sanitizer handles this signal"
cat >main.c <<'END'
int main(void)
{
    int top = 6;
#pragma omp target map(top)
    top++;
    volatile int zero = 0, quotient = top / zero;
    return quotient * 0;
}
END
ompicc --devs="$MODULE" -O2 main.c
ulimit -c 0
status=0
OMP_TARGET_OFFLOAD=mandatory ./a.out 2>said || status=$?
same "$(kill -l "$status")" FPE
same "$(cat said)" ""
