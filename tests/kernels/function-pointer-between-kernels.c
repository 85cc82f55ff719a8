// One kernel stores the addresses of functions, and another calls them.
#include "case.h"

typedef struct {
    double x, y;
} point;

typedef point motion(point);

static point flip(point p)
{
    return (point){p.y, p.x};
}

static point stretch(point p)
{
    return (point){2 * p.x, p.y};
}

#pragma omp declare target
static double (*const library[])(double) = {sqrt, fabs};
#pragma omp end declare target

int main(void)
{
    motion *motions[2];
    point p = {-9, 16};
#pragma omp target data map(alloc : motions)
    {
#pragma omp target
        {
            motions[0] = flip;
            motions[1] = stretch;
        }
#pragma omp target
        {
            for (int i = 0; i < 2; i++)
                p = motions[i](p);
            for (int i = 0; i < 2; i++)
                p.y = library[1 - i](p.y);
        }
    }
    CHECK(p.x == 32 && p.y == 3);
    return finish();
}
