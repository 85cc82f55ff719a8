// A deferred region sees its firstprivate variables as they were when it was created, and a long
// run of such regions keeps its order.
#include "case.h"

enum { STEPS = 200 };

static void chain(long *history)
{
    struct {
        long add, multiply;
    } step;
    for (int i = 0; i < STEPS; i++) {
        step.add = i, step.multiply = 3;
#pragma omp target nowait firstprivate(step) map(history[0 : STEPS + 1]) depend(inout : history[0])
        history[i + 1] = (history[i] * step.multiply + step.add) % 1000003;
    }
    step.add = step.multiply = 0;
}

static void check_history(const long *history)
{
    for (int i = 0; i < STEPS; i++)
        CHECK(history[i + 1] == (history[i] * 3 + i) % 1000003);
}

int main(void)
{
    static long outside[STEPS + 1] = {1}, inside[3][STEPS + 1] = {{1}, {2}, {3}};
    chain(outside);
#pragma omp taskwait
    check_history(outside);

#pragma omp parallel num_threads(3)
    chain(inside[omp_get_thread_num()]);
    for (int thread = 0; thread < 3; thread++)
        check_history(inside[thread]);
    return finish();
}
