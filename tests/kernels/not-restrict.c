// A capture is not `restrict` when a loaded pointer, a number or a global reaches its memory too.
#include "case.h"

#include <stdint.h>

#pragma omp declare target
int global[2];
#pragma omp end declare target

struct holder {
    int *data;
};

int main(void)
{
    int values[2] = {0}, seen[4], *p = values, *g = global;
    struct holder holder = {values};
#pragma omp target data map(values) map(to : holder, holder.data[ : 2]) map(from : seen)
    {
#pragma omp target
        {
            p[0] = 1;
            holder.data[0] = 2;
            seen[0] = p[0];
        }
#pragma omp target
        {
            int before = holder.data[0];
            p[0] = 7;
            seen[1] = holder.data[0] - before;
        }
        uintptr_t number = (uintptr_t)omp_get_mapped_ptr(values, omp_get_default_device());
#pragma omp target
        {
            p[1] = 1;
            ((int *)number)[1] = 3;
            seen[2] = p[1];
        }
#pragma omp target
        {
            g[0] = 1;
            global[0] = 4;
            seen[3] = g[0];
        }
    }
    CHECK(seen[0] == 2 && seen[1] == 5 && seen[2] == 3 && seen[3] == 4);
    return finish();
}
