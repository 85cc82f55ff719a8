// All threads of the cpu module round as the launching thread does now, not as it once did.
// modules: cpu
// flags: -frounding-math
#include "case.h"

#include <fenv.h>

enum { N = 2000000 };

static int count_rounded_up(double tiny)
{
    int count = 0;
#pragma omp target teams distribute parallel for reduction(+ : count)
    for (int i = 0; i < N; i++)
        count += 1 + (i + 1) * tiny > 1;
#pragma omp target parallel num_threads(4) reduction(+ : count)
    count += 1 + (omp_get_thread_num() + 1) * tiny > 1;
    return count;
}

int main(void)
{
    for (int turn = 0; turn < 2; turn++) {
        fesetround(FE_UPWARD);
        CHECK(count_rounded_up(1e-30) == N + 4);
        fesetround(FE_TONEAREST);
        CHECK(count_rounded_up(1e-30) == 0);
    }
    return finish();
}
