/* A `link` variable is wherever it was last mapped, and a host pointer to an `indirect` function
 * leads to its device version. */
#include "case.h"

int table[100];
#pragma omp declare target link(table)

static int entry(int i)
{
    return table[i];
}

static int on_device(int unused)
{
    return !omp_is_initial_device();
}
#pragma omp declare target enter(entry, on_device) indirect

static int call(int (*function)(int), int argument)
{
    int result = -1;
#pragma omp target map(from : result)
    result = function(argument);
    return result;
}

int main(void)
{
    CHECK(!omp_target_is_present(table, omp_get_default_device()));
    CHECK(call(on_device, 0) == 1);
    for (int start = 0; start < 100; start += 25) {
        table[start + 3] = start;
#pragma omp target data map(to : table[start : 10])
        CHECK(call(entry, start + 3) == start);
    }
    return finish();
}
