// A reduction of a section keeps the updates, wherever in its array the section starts.
#include "case.h"

#pragma omp declare reduction(plus:int : omp_out += omp_in) initializer(omp_priv = 0)

int main(void)
{
    int n = opaque(100), lower = opaque(1);
    int fixed[3] = {0, 0, 1}, moving[4] = {0}, start[6] = {0}, *pointer = moving;
#pragma omp target teams loop reduction(plus : fixed[1 : 2]) map(fixed)
    for (int i = 0; i < n; i++)
        fixed[1]++;
#pragma omp target parallel for reduction(+ : moving[lower : 2]) map(moving)
    for (int i = 0; i < n; i++)
        moving[1] = moving[1] + 2 * (moving[1] >= 0);
#pragma omp target teams loop reduction(plus : pointer[2 : 2]) map(pointer[ : 4])
    for (int i = 0; i < n; i++)
        pointer[2] += 3;
#pragma omp target teams loop reduction(plus : start[ : 2]) map(start)
    for (int i = 0; i < n; i++)
        start[1] += 4;
    CHECK(fixed[0] == 0 && fixed[1] == n && fixed[2] == 1);
    CHECK(moving[1] == 2 * n && moving[2] == 3 * n && moving[3] == 0);
    CHECK(start[0] == 0 && start[1] == 4 * n);
    return finish();
}
