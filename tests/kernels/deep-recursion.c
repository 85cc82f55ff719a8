// OMPICC_STACK_SIZE lets a thread recurse further than a host thread's own stack would.
// modules: cpu
// env: OMPICC_STACK_SIZE=100M
#include "case.h"

static int descend(int left)
{
    volatile char frame[100];
    frame[left % 100] = 1;
    return left ? descend(left - 1) + frame[left % 100] : 0;
}

int main(void)
{
    int depth = opaque(300000), reached = 0;
#pragma omp target map(from : reached)
    reached = descend(depth);
    CHECK(reached == depth);
    return finish();
}
