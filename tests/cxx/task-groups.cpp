// `taskgraph`, and `target data` with the clauses of a task, wait for the tasks in their blocks.
#include "case.h"

int main()
{
    int value = 0;
    for (int round = 1; round <= 3; round++) {
#pragma omp taskgraph graph_id(1)
        {
#pragma omp target map(value) depend(inout : value) nowait replayable
            value += 1;
#pragma omp target map(value) depend(inout : value) nowait
            value *= 2;
        }
        CHECK(value == (2 << round) - 2);
    }

#pragma omp target_data map(value) depend(inout : value)
    {
#pragma omp target map(value) nowait
        value += 100;
    }
    CHECK(value == 114);

    int order[5] = {}, *cells = order;
#pragma omp target data map(order)
#pragma omp target map(cells[ : ])
#pragma omp parallel num_threads(1) safesync
    {
        int count = 0;
#pragma omp stripe sizes(2)
        for (int i = 0; i < 5; i++)
            cells[count++] = i;
    }
    CHECK(order[1] == 2 && order[3] == 1);
    return finish();
}
