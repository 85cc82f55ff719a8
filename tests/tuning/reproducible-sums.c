// Floating-point reductions, of scalars and of arrays, give the same bits every time.
#include "case.h"
#include <string.h>

enum { N = 300007, BINS = 5 };

static void add(float *sums, int bins)
{
    float total = 0.5f;
    memset(sums, 0, sizeof(float[BINS]));
#pragma omp target teams distribute parallel for reduction(+ : total, sums[ : bins])
    for (int i = 0; i < N; i++) {
        float term = (i % 2 ? 1e3f : -1e3f) / (1 + i % 977);
        total += term;
        sums[i % bins] += fabsf(term);
    }
    sums[BINS] = total;
}

int main(void)
{
    float first[BINS + 1], again[BINS + 1];
    double want = 0;
    add(first, opaque(BINS));
    for (int i = 0; i < N; i += BINS)
        want += 1e3 / (1 + i % 977);
    CHECK(near(first[0], want, 1e-3));
    for (int round = 0; round < 20; round++) {
        add(again, BINS);
        CHECK(memcmp(first, again, sizeof first) == 0);
    }
    return finish();
}
