// Frames hold records, arrays of any length and results; cycles call other cycles, and pointers.
#include "case.h"

typedef struct {
    long sum;
    int depth;
} tally;

static int ackermann(int m, int n)
{
    return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

static tally descend(tally so_far, int left)
{
    if (left == 0)
        return so_far;
    int kept[left];
    for (int i = 0; i < left; i++)
        kept[i] = i * left;
    so_far.depth++;
    tally below = descend(so_far, left - 1);
    for (int i = 0; i < left; i++)
        below.sum += kept[i] + ackermann(1, i);
    return below;
}

static void sort(float *first, float *end)
{
    if (end - first < 2)
        return;
    float *split = first;
    for (float *each = first + 1; each < end; each++) {
        if (*each >= *first)
            continue;
        float moved = *++split;
        *split = *each;
        *each = moved;
    }
    float pivot = *first;
    *first = *split;
    *split = pivot;
    sort(first, split);
    sort(split + 1, end);
}

static int steps(int n);

static int halve(int n)
{
    return 1 + steps(n / 2);
}

static int triple(int n)
{
    return 1 + steps(3 * n + 1);
}

static int steps(int n)
{
    int (*next)(int) = n % 2 ? triple : halve;
    return n == 1 ? 0 : next(n);
}

int main(void)
{
    enum { N = 8, LENGTH = 9 };
    tally tallies[N];
    int collatz[N];
    float rows[N][LENGTH], medians[N];
    for (int i = 0; i < N; i++)
        for (int k = 0; k < LENGTH; k++)
            rows[i][k] = (k * 4 + i) % LENGTH;

#pragma omp target teams distribute parallel for map(from : tallies, collatz, medians)
    for (int i = 0; i < N; i++) {
        tallies[i] = descend((tally){ackermann(2, i % 3), 0}, i);
        collatz[i] = steps(i + 1);
        float own[] = {i + 2, i - 1, i + 1, i, i - 2};
        sort(own, own + 5);
        medians[i] = own[2];
        sort(rows[i], rows[i] + LENGTH);
    }

    for (int i = 0; i < N; i++) {
        tally want = descend((tally){ackermann(2, i % 3), 0}, i);
        CHECK(tallies[i].sum == want.sum && tallies[i].depth == i);
        CHECK(collatz[i] == steps(i + 1) && medians[i] == i);
        for (int k = 0; k < LENGTH; k++)
            CHECK(rows[i][k] == k);
    }
    return finish();
}
