// exit on the device ends the program with that status, after what it has printed.
// exit: 7
// out: leaving at 40
#include "case.h"

static int checked(int i, int limit)
{
    if (i == limit) {
        printf("leaving at %d\n", i);
        exit(7);
    }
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
