// Under unified shared memory a `declare target` variable is the host's own, whatever it starts as.
#pragma omp requires unified_shared_memory

#include "case.h"

#pragma omp declare target
static int twice(int x)
{
    return 2 * x;
}

static int thrice(int x)
{
    return 3 * x;
}

struct {
    const char *name;
    int (*scale)(int), (*spare)(int);
    double (*root)(double);
    int steps;
} settings = {"default", twice, thrice, sqrt, 1};
#pragma omp end declare target

int main(void)
{
    int seen, is_thrice;
    settings.steps = opaque(50);
    settings.name = "other";
    settings.scale = settings.spare;
#pragma omp target map(from : seen, is_thrice)
    {
        seen = settings.scale(settings.steps++) + settings.name[0] + (int)settings.root(16);
        is_thrice = settings.scale == thrice && settings.scale != twice;
    }
    CHECK(seen == 154 + 'o');
    CHECK(is_thrice);
    CHECK(settings.steps == 51);
    return finish();
}
