// Outside a parallel region, deferred regions and host tasks wait for each other.
#include "case.h"
#include <sched.h>

int main(void)
{
    int value = 0, nested = 0;
    omp_depend_t object;
#pragma omp depobj(object) depend(inout : value)
#pragma omp task shared(value) depend(out : value)
    value = 1;
#pragma omp target nowait map(value) depend(depobj : object)
    value *= 10;
#pragma omp task shared(value) depend(inout : value)
    value += 2;
#pragma omp target nowait map(value) depend(mutexinoutset : value)
    value *= 10;
#pragma omp task shared(nested)
    {
#pragma omp target nowait map(from : nested)
        nested = 1;
#pragma omp taskwait
        nested++;
    }
#pragma omp taskwait
#pragma omp depobj(object) destroy
    CHECK(value == 120 && nested == 2);

    // A region that depends on a host task needs no scheduling point to start.
    volatile int flag = 0;
#pragma omp task shared(value) depend(out : value)
    value = 5;
#pragma omp target nowait map(to : value) map(from : flag) depend(in : value)
    flag = value;
    while (!flag)
        sched_yield();
#pragma omp taskwait
    CHECK(flag == 5);
    return finish();
}
