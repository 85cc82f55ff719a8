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

    struct {
        struct {
            int *values;
        } parts[2];
        int flag;
    } whole = {{{values}, {values + 1}}, 0};
    for (int j = 0; j < 2; j++) {
#pragma omp target data map(whole.parts[j].values[ : 1])
#pragma omp target
        whole.parts[j].values[0] = 10 + j;
    }
    // There is no `j` here.
#pragma omp target
    whole.flag = 1;
    CHECK(values[0] == 10 && values[1] == 11 && whole.flag);
    return finish();
}
