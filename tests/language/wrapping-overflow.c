// Under -fwrapv signed arithmetic wraps on the device too, and no compiler may assume that it cannot.
// flags: -fwrapv
#include "parts/against_host.h"
#include <limits.h>

static void exercise(int seed, Notes *notes)
{
    int top = INT_MAX - seed % 3, steps = 0;
    long bottom = LONG_MIN + seed % 2;
    NOTE(top + 1 > top);
    NOTE(bottom - 1 < bottom);
    NOTE(top * 2 / 2);
    NOTE(-bottom > 0);
    for (int i = top - 5; i > 0 && steps < 100; i++)
        steps++;
    NOTE(steps);
}
