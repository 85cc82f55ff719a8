// Deferred work goes ahead while the thread that created it reaches no scheduling point.
#include "case.h"
#include <sched.h>

static void pipeline(void)
{
    int staged[1] = {20};
    volatile int result = 0;
#pragma omp target enter data nowait map(to : staged) depend(out : staged)
#pragma omp target nowait map(from : result) depend(inout : staged)
    result = staged[0] + 1;
#pragma omp target exit data nowait map(release : staged) depend(inout : staged)
#ifndef __clang__ /* With libomp, a task with `depend` needs a free thread. */
    while (!result)
        sched_yield();
#endif
#pragma omp taskwait
    CHECK(result == 21);
}

int main(void)
{
    pipeline();
#pragma omp parallel num_threads(2)
    pipeline();
    return finish();
}
