// A section that a data construct maps through a member does not override what the region says of
// the structure.
#include "case.h"

typedef struct {
    int count;
    int *values;
} Mapped;

#pragma omp declare mapper(Mapped each) map(always, from : each, each.values[ : each.count])

int main(void)
{
    int values[2] = {0};
    Mapped mapped = {2, values};
#pragma omp target data map(to : mapped.count, mapped.values[ : 2])
    {
#pragma omp target
        mapped.values[1] = 7;
    }
    CHECK(values[1] == 7);

    struct {
        int count;
        int *values;
    } plain = {2, values};
#pragma omp target data map(plain, plain.values[ : 2])
    {
#pragma omp target firstprivate(plain)
        plain.count = 3;
#pragma omp target defaultmap(firstprivate : aggregate)
        plain.count = 4;
    }
    CHECK(plain.count == 2);
    return finish();
}
