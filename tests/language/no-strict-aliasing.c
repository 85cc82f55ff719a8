// Under -fno-strict-aliasing, a record or a scalar may be read and written as another type.
// flags: -fno-strict-aliasing
#include "case.h"

struct first {
    int key;
    long value;
};

struct second {
    int key;
    long value;
};

static long total(struct first *entries, int count)
{
    long sum = 0;
    for (int i = 0; i < count; i++)
        if (entries[i].key == 2)
            sum += entries[i].value;
    return sum;
}

static int store_both(int *integer, float *real)
{
    *integer = 1;
    *real = 0;
    return *integer;
}

int main(void)
{
    long sum = 0;
    int cells[2] = {5, 5}, which = 1, seen = -1;
#pragma omp target map(sum, cells, seen)
    {
        struct second entries[] = {{2, 64}, {2, 13}};
        sum = total((struct first *)entries, 2);
        seen = store_both(&cells[1], (float *)&cells[which]);
    }
    CHECK(sum == 77);
    CHECK(seen == 0);
    return finish();
}
