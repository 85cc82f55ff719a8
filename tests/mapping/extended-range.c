/* A pointer is translated by the section that it is the base of, or that it points into or ends. */
#include "case.h"

#include <stdint.h>

int main(void)
{
    int *p = calloc(100, sizeof *p), *inside = p + 12, *end = p + 15, other;
    int *unmapped = &other;
    uintptr_t seen = 0;
    long length = 0;
#pragma omp target data map(tofrom : p[10 : 5])
    {
#pragma omp target map(from : seen, length)
        {
            p[10] = 1;
            inside[0] = 2;
            length = end - inside;
            seen = (uintptr_t)unmapped;
        }
        CHECK(p[10] == 0);
    }
    CHECK(p[10] == 1 && p[12] == 2 && length == 3);
    CHECK(seen == (uintptr_t)unmapped);

    struct {
        long mapped;
        int next[4];
    } neighbours;
    long *scalar = &neighbours.mapped;
    unmapped = neighbours.next;
#pragma omp target map(alloc : scalar[ : 1]) map(from : seen)
    seen = (uintptr_t)unmapped;
    CHECK(seen == (uintptr_t)unmapped);

    /* Two names for one array, each with a section of its own. */
    int *q = p;
#pragma omp target data map(from : p[0 : 5], q[50 : 5])
#pragma omp target map(from : p[0 : 5], q[50 : 5])
    for (int i = 0; i < 5; i++) {
        p[i] = i;
        q[50 + i] = 50 + i;
    }
    CHECK(p[4] == 4 && p[54] == 54 && p[10] == 1);
    free(p);
    return finish();
}
