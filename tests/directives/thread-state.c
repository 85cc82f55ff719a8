// Where a program can tell which thread runs what, it gets the threads and the schedule it asks for.
#include "case.h"

int hits;
#pragma omp declare target enter(hits)

static void hit(int weight)
{
#pragma omp task in_reduction(+ : hits)
    hits += weight;
}

int main(void)
{
    int running = 100, seen[12], total = 0;
#pragma omp target parallel for firstprivate(running) num_threads(2) schedule(static)
    for (int i = 0; i < 12; i++)
        seen[i] = running++;
    for (int i = 0; i < 12; i++)
        CHECK(seen[i] == 100 + i % 6);

#pragma omp target map(total)
    {
#pragma omp parallel for reduction(task, + : hits)
        for (int i = 0; i < 1000; i++)
            hit(i);
        total = hits;
    }
    CHECK(total == 499500);
    return finish();
}
