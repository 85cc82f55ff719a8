// The best-scoring variant is taken, on either side; a condition may wait for the run.
#include "case.h"

static int where(void)
{
    return 1;
}
#pragma omp begin declare variant match(device = {kind(nohost)})
static int where(void)
{
    return 2;
}
#pragma omp begin declare variant match(construct = {parallel})
static int where(void)
{
    return 3;
}
#pragma omp end declare variant
#pragma omp end declare variant
#pragma omp begin declare variant match(device = {arch(abacus)})
static int where(void)
{
    return beads_on_wire();
}
#pragma omp end declare variant

static int dispatched(int value)
{
    return -value;
}
#pragma omp declare variant(dispatched) match(construct = {dispatch})
static int plain(int value)
{
    return value;
}

#pragma omp begin declare variant match(device = {arch(x86_64)})
static int word_bits(void)
{
    return 64;
}
#pragma omp end declare variant
static int word_bits(void)
{
    return 0;
}

#define THREADS 2

int main(void)
{
    int seen[3], result;
    CHECK(where() == 1);
#ifdef __x86_64__
    CHECK(word_bits() == 64);
#endif
    for (int wanted = 0; wanted < 2; wanted++) {
#pragma omp target map(from : seen)
        {
            seen[0] = where();
#pragma omp parallel num_threads(1)
            seen[1] = where();
#pragma omp metadirective when(user = {condition(wanted)} : parallel num_threads(THREADS))
#pragma omp masked
            seen[2] = omp_get_level();
        }
        CHECK(seen[0] == 2 && seen[1] == 3 && seen[2] == wanted);

#pragma omp metadirective when(user = {condition(wanted)} : target map(from : result)) otherwise()
        result = omp_is_initial_device();
        CHECK(result == !wanted);

#pragma omp dispatch novariants(wanted)
        result = plain(4);
        CHECK(result == (wanted ? 4 : -4));
    }
    return finish();
}
