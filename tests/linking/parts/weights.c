/* Device code and data that the host never uses, so only device references can pull this in. */
#include "weights.h"

#pragma omp declare target
int weights[4] = {1, 10, 100, 1000};

static int helper(int index)
{
    return weights[index % 4];
}

long weigh(const int *values, int count)
{
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i] * helper(i);
    return sum;
}
#pragma omp end declare target
