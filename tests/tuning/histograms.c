// Array reductions that only count are right at any length, and so are those that do more.
#include "case.h"

enum { N = 50021, MOST = 40000 };
static long got[MOST + 5], want[MOST + 5];

static void count(long *bins, int first, int length)
{
#pragma omp target teams distribute parallel for reduction(+ : bins[first : length])
    for (int i = 0; i < N; i++) {
        bins[first + i % length]++;
        bins[first + i / 3 % length] -= 1L << 33;
    }
}

int main(void)
{
    int lengths[] = {1, 100, MOST};
    for (int k = 0; k < 3; k++) {
        count(got, 5, opaque(lengths[k]));
        for (int i = 0; i < N; i++) {
            want[5 + i % lengths[k]]++;
            want[5 + i / 3 % lengths[k]] -= 1L << 33;
        }
    }
    for (int i = 0; i < MOST + 5; i++)
        CHECK(got[i] == want[i]);

    unsigned seen[3][4] = {{1u << 31}}, capped[8] = {0};
#pragma omp target teams distribute parallel for reduction(| : seen, capped)
    for (int i = 0; i < N; i++) {
        seen[i % 3][i % 4] |= 1u << i % 5;
        // This reads the thread's own copy, so it must have one.
        if (!(capped[i % 8] & 4))
            capped[i % 8] |= 4;
    }
    for (int i = 0; i < 12; i++)
        CHECK(seen[i / 4][i % 4] == (i ? 31 : 31 | 1u << 31) && capped[i % 8] == 4);
    return finish();
}
