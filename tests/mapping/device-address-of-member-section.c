// In `use_device_addr`, a pointer in memory is known by its address, not by its spelling.
#include "case.h"

typedef struct {
    int *values;
} Row;

int main(void)
{
    int first[4] = {0}, second[4] = {0}, one = opaque(1), *seen[3], *expected;
    Row rows[2] = {{first}, {second}}, *table = rows;
#pragma omp target data map(table[1].values[2 : 2]) use_device_addr(table[1].values[2 : 2])
    {
        expected = omp_get_mapped_ptr(second + 2, omp_get_default_device());
        seen[0] = &(table + one)->values[2];
        seen[1] = table[0].values;
#pragma omp parallel num_threads(1) default(none) shared(seen, table, one)
        seen[2] = table[one].values + 2;
    }
    CHECK(seen[0] == expected && seen[1] == first && seen[2] == expected && expected != second + 2);
    CHECK(table[1].values == second);
    return finish();
}
