// A `taskgraph` orders host and device tasks, evaluates its clauses once, and may stand in a region.
#include "case.h"

int main(void)
{
    int value = 0, evaluated = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
    for (int round = 1; round <= 4; round++) {
#pragma omp taskgraph graph_id(evaluated++ % 2) graph_reset(round == 3) if (round != 2)
        {
#pragma omp target map(value) shared(value) depend(inout : value) nowait replayable
            value += 1;
#pragma omp task shared(value) depend(inout : value) replayable(1)
            value *= 2;
        }
        CHECK(value == (2 << round) - 2);
    }
    CHECK(evaluated == 4);

#pragma omp taskgraph nogroup
#pragma omp target map(value) nowait
    value = 5;
#pragma omp taskwait

    for (int offload = 0; offload < 2; offload++) {
#pragma omp target map(value) if (offload)
#pragma omp taskgraph
#pragma omp task shared(value)
        value *= 3;
    }
    CHECK(value == 45);
    return finish();
}
