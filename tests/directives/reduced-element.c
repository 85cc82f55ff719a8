// A reduction of one element in the middle of an array, which a function reaches through a pointer.
#include "case.h"

static void add_to(int *counts)
{
    for (int i = 0; i < 2; i++) {
#pragma omp task in_reduction(+ : counts[1])
        counts[1] += 3;
    }
}

static int count(int length, long *sums)
{
    int counts[3] = {5, 0, 5};
#pragma omp parallel num_threads(4) reduction(task, + : counts[1], sums[length : length])
    {
#pragma omp for
        for (int i = 0; i < 8; i++) {
            counts[1] += 16;
            sums[length] += i;
            for (int j = 0; j < 2; j++)
                add_to(counts);
        }
    }
    return counts[0] + counts[1] + counts[2];
}

int main(void)
{
    int total = 0, length = opaque(1);
    long sums[2] = {0};
#pragma omp target map(total)
    total = count(length, sums);
    CHECK(total == 10 + 8 * 28);
    CHECK(sums[0] == 0 && sums[1] == 28);
    return finish();
}
