/* Launches that each want another variant than the likeliest. Prints 4 if all are right. */
#include <stdio.h>

enum { COUNT = 100000, ROWS = 50000 };
static int values[COUNT + 1], pairs[ROWS];

static void add_one(int *to, const int *from, int count, int threads)
{
#pragma omp target teams distribute parallel for thread_limit(threads)
    for (int i = 0; i < count; i++)
        to[i] = from[i] + 1;
}

static long total(int threads)
{
    long sum = 0;
#pragma omp target teams distribute parallel for thread_limit(threads) reduction(+ : sum)
    for (int i = 0; i <= COUNT; i++)
        sum += values[i];
    return sum;
}

static int add_pairs(int width)
{
#pragma omp target teams distribute
    for (int row = 0; row < ROWS; row++) {
        int sum = 0;
#pragma omp parallel for reduction(+ : sum)
        for (int i = 0; i < width; i++)
            sum += values[row * width + i];
        pairs[row] = sum;
    }
    return pairs[0] + pairs[ROWS - 1];
}

int main(void)
{
#pragma omp target enter data map(to : values)
    add_one(values + 1, values + 1, COUNT, 256); /* Neither distinct nor aligned. */
    add_one(values + 1, values + 1, COUNT, 7);
    long expected = 2L * COUNT;
    printf("%d\n", (total(1) == expected) + (total(50) == expected) + (total(64) == expected) +
                       (add_pairs(2) == 6));
    return 0;
}
