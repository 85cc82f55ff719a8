// Memory that is freed while it is mapped is not handed out again until it is unmapped.
#include "case.h"

#include <malloc.h>

static int *filled(int *values, int count, int value)
{
    for (int i = 0; i < count; i++)
        values[i] = value;
    return values;
}

static int last_on_device(const int *values, int count)
{
    int last;
#pragma omp target map(to : values[ : count]) map(from : last)
    last = values[count - 1];
    return last;
}

static size_t bytes_in_use(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

// This is another function of that name.
static int with_callback(int (*free)(int))
{
    return free(-3);
}

int main(void)
{
    CHECK(with_callback(abs) == 3);
    for (int count = 10; count <= 1000000; count *= 10) {
        size_t size = count * sizeof(int);
        int *volatile stale = filled(malloc(size), count, 1), *old = stale;
#pragma omp target enter data map(to : old[ : count])
        if (count == 1000)
            free(realloc(old, 100 * size));
        else
            free(old);
        int *fresh = filled(malloc(size), count, 2);
        CHECK(last_on_device(fresh, count) == 2);
        free(fresh);

        old = stale;
        CHECK(last_on_device(old, count) == 1);
        size_t before = bytes_in_use();
#pragma omp target exit data map(delete : old[ : count])
        CHECK(count < 10000 || !before || bytes_in_use() + size / 2 < before);
    }
    return finish();
}
