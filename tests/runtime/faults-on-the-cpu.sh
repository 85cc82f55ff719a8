#!/bin/bash
# A full stack and a division by zero name their region, and the host's own fault names none.
[[ -z ${ASAN_OPTIONS-} ]] || skip "the sanitizer handles these signals"
cat >fault.c <<'END'
#include <stdlib.h>
#include <unistd.h>
static int deep(int index)
{
    volatile int large[8 << 20];
    return large[index] = index;
}
static void fill_stack(int index)
{
#pragma omp target
    ((int (*volatile)(int))deep)(index);
}
int main(int count, char **arguments)
{
    int result = 0, mode = atoi(arguments[1]);
#pragma omp target map(result) nowait
    for (volatile int again = 1; again; again = mode == 2)
        result = count / mode;
    if (mode == 2)
        usleep(100000), *(volatile int *)NULL = 1;
#pragma omp taskwait
    ((void (*volatile)(int))fill_stack)(result);
}
END
ulimit -c 0 -s 8192
ompicc -O1 -w --devs=cpu fault.c -o fault
if [[ $(uname -m) == x86_64 ]]; then
    fails_with "fault.c:16: error: a fault while this target region ran on device 0; an integer" ./fault 0
fi
fails_with "fault.c:10: error: a fault while this target region ran" ./fault 1
OMPICC_STACK_SIZE=40M ./fault 1
(./fault 2 2>said) 2>/dev/null && false
same "$(cat said)" ""
