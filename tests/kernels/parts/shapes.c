// The other file of across-files.c. It alone knows what a `struct secret` holds.
#include "shapes.h"

#pragma omp declare target
struct secret {
    int code;
};

const double weights[3] = {1, 10, 100};

static int sign(int x)
{
    return -x;
}

struct span widen(struct span span, int by)
{
    span.count += by;
    return span;
}

int reveal(const struct secret *secret)
{
    return sign(secret->code);
}

transform *other_sign(void)
{
    return sign;
}

int is_odd(int n)
{
    return n != 0 && is_even(n - 1);
}
#pragma omp end declare target
