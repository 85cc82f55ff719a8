// Clauses that ask for one thread get one, in loops that would otherwise fill the device.
#include "case.h"

enum { N = 20000 };
static int chain[N];

static void check_chain(int step)
{
    for (int i = 0; i < N; i++)
        CHECK(chain[i] == i * step);
}

int main(void)
{
    int one = opaque(1), counts[] = {1};
#pragma omp target parallel for num_threads(one)
    for (int i = 1; i < N; i++)
        chain[i] = chain[i - 1] + 1;
    check_chain(1);
#pragma omp target parallel for if (parallel : !one)
    for (int i = 1; i < N; i++)
        chain[i] = chain[i - 1] + 2;
    check_chain(2);
#pragma omp target teams distribute parallel for num_teams(1) thread_limit(one)
    for (int i = 1; i < N; i++)
        chain[i] = chain[i - 1] + 3;
    check_chain(3);
#pragma omp target teams distribute num_teams(one)
    for (int i = 1; i < N; i++)
        chain[i] = chain[i - 1] + 4;
    check_chain(4);
#pragma omp target
#pragma omp parallel for num_threads(counts[0])
    for (int i = 1; i < N; i++)
        chain[i] = chain[i - 1] + 5;
    check_chain(5);

    // Sequential code before the loop runs once, and before it.
#pragma omp target
    {
        int first = chain[1];
#pragma omp parallel for
        for (int i = 0; i < N; i++)
            chain[i] += i * first;
    }
    check_chain(10);
    return finish();
}
