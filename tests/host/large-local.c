// An array that a region declares takes no room in the frame of the function around it.
#include "case.h"

enum { LEVELS = 2000, CELLS = 4096 };

static int descend(int level)
{
    int result = 0;
    if (level < LEVELS)
        return opaque(descend(level + 1));
#pragma omp target map(result)
    {
        volatile int cells[CELLS];
        for (int i = 0; i < CELLS; i++)
            cells[i] = i;
        result = cells[level];
    }
    return result;
}

int main(void)
{
    CHECK(descend(0) == LEVELS);
    return finish();
}
