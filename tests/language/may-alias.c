// A type with the `may_alias` attribute reaches an object of any other.
#include "case.h"

typedef float __attribute__((may_alias)) any_float;

static int store_both(int *integer, any_float *real)
{
    *integer = 1;
    *real = 0;
    return *integer;
}

int main(void)
{
    int cells[2] = {5, 5}, which = 1, seen = -1;
#pragma omp target map(cells, seen)
    seen = store_both(&cells[1], (any_float *)&cells[which]);
    CHECK(seen == 0);
    return finish();
}
