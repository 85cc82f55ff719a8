// A `target data` with the clauses of a task waits for its predecessors, and for the tasks in it.
#include "case.h"

#include <unistd.h>

int main(void)
{
    int value = 1, on_host = 0, later = opaque(1);
#pragma omp target map(value) depend(out : value) nowait
    value += 2;
#pragma omp target data map(value) depend(inout : value) nowait(later)
    {
#pragma omp target map(value) nowait
        value *= 5;
    }
#pragma omp taskwait
    CHECK(value == 15);

#pragma omp parallel num_threads(2)
#pragma omp single
    {
#pragma omp target_data map(value)
#pragma omp task shared(on_host)
        {
            usleep(20000);
            on_host = 1;
        }
        CHECK(on_host == 1);
    }

#pragma omp target data map(value) nogroup
#pragma omp target map(value) nowait
    value++;
    CHECK(value == 16);
    return finish();
}
