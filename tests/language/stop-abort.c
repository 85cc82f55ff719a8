// abort stops the program with its line, and the thread goes no further.
// exit: nonzero
// stderr: stop-abort.c:10
#include "case.h"

static int checked(int i, int limit)
{
    for (;;)
        if (i >= limit)
            abort();
        else if (i < limit)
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
