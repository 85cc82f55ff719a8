// A region works in a constructor that runs as early as our own.
#include "case.h"

static int early, on_host = 1;

__attribute__((constructor(101))) static void before_main(void)
{
#pragma omp target map(from : early, on_host)
    early = 5, on_host = omp_is_initial_device();
}

int main(void)
{
    CHECK(early == 5 && !on_host);
    return finish();
}
