// Under a host construct that privatizes a `declare target` variable, a region gets the copy.
#include "case.h"

int scale = 2, table[2] = {3, 4};
#pragma omp declare target enter(scale, table)

int main(void)
{
    int seen[2] = {0}, original = 0;
#pragma omp parallel for num_threads(2) private(scale) firstprivate(table)
    for (int job = 0; job < 2; job++) {
        scale = 10 + job;
        table[0] = 100;
#pragma omp target map(from : seen[job : 1])
        seen[job] = scale * table[0] + table[1];
    }
    CHECK(seen[0] == 1004 && seen[1] == 1104);

#pragma omp parallel num_threads(1) shared(scale, table)
#pragma omp target map(from : original)
    original = scale * table[0];
    CHECK(original == 6);
    return finish();
}
