// Maps of members that cannot do what they ask for say so.
// stderr: members-out-of-reach.c:18: warning: 's.step' lies between members that are present
// stderr: members-out-of-reach.c:20: warning: this region cannot reach 's.beyond[:2]'
#include "case.h"

// clang-format off
int main(void)
{
    double values[2] = {1, 2}, more[2] = {0}, sum = 0;
    struct {
        int count;
        double step;
        double *values, *beyond;
    } s = {2, 0.5, values, more};

#pragma omp target data map(to : s.count, s.values[:2])
    {
#pragma omp target map(to : s.step) map(sum)
        sum = s.values[0];
#pragma omp target map(s.beyond[:2], sum)
        sum += s.count;
    }
    CHECK(sum == 3);
    return finish();
}
