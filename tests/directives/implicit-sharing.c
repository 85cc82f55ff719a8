// The data-sharing attributes that follow from default clauses, tasks and combined constructs.
#include "case.h"

int main(void)
{
    int n = opaque(20), seen[4] = {0}, last = -1, stepped = 100, offset = 3, out[20];

#pragma omp target
    {
        int own = 1, copied = 5, i;
#pragma omp task
        own = 2;
#pragma omp parallel default(firstprivate) shared(seen) num_threads(2)
        {
            copied += 1;
#pragma omp masked
            seen[1] = copied;
        }
#pragma omp simd
        for (i = 0; i < n; i++)
            out[i] = i;
        seen[0] = own;
        seen[2] = copied;
        seen[3] = i;
    }
    CHECK(seen[0] == 1 && seen[1] == 6 && seen[2] == 5 && seen[3] == n);

#pragma omp target teams distribute parallel for firstprivate(offset) lastprivate(last)
    for (int i = 0; i < n; i++)
        last = i + offset;
    CHECK(last == n + 2);

#pragma omp target parallel for linear(stepped : step(2))
    for (int i = 0; i < n; i++) {
        out[i] = stepped;
        stepped += 2;
    }
    CHECK(stepped == 100 + 2 * n && out[7] == 114);
    return finish();
}
