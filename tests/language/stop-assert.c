// A failed assertion stops the program, with its condition and its line.
// exit: nonzero
// stderr: stop-assert.c:10
// stderr: i != limit
#include "case.h"
#include <assert.h>

static int checked(int i, int limit)
{
    assert(i != limit);
    return i;
}

int main(void)
{
    int limit = opaque(40), seen[64];
#pragma omp target teams distribute parallel for map(from : seen)
    for (int i = 0; i < 64; i++)
        seen[i] = checked(i, limit);
    puts("the program went on");
    return seen[0] - seen[0];
}
