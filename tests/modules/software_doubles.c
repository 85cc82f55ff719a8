// Doubles on a device that has none: the host's results, and one warning.
// modules: opencl
// env: OMPICC_OPENCL_MASK=doubles
// flags: -ffp-contract=off
// stderr: software doubles
// out: 0.333 2.5
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "case.h"

enum { N = 64, RESULTS = 10 };

typedef struct {
    char tag;
    double weight;
} Item;

static double offset = -0.125;
#pragma omp declare target(offset)

static void exactly(double x, int i, double *out)
{
    Item item = {'a', x};
    out[0] = x * 3.1 + offset - item.weight / (i + 1);
    out[1] = sqrt(fabs(x)) + floor(x) + fma(x, x, -1);
    out[2] = (float)x + (long)(x * 1e9) + (unsigned char)i;
    /* The operands that C does not evaluate would read outside the array. */
    out[3] = i < 0 && out[1L << 40] > 1 ? out[1L << 41] * 2 : -x;
    out[4] = (x > 0 || x < -1) + !x + (x != x);
    out[5] = 0;
    for (double step = x; step < 10; step += 1.5) {
        if (step < 0)
            continue;
        out[5] += step;
    }
    do
        x *= 2;
    while (x != 0 && fabs(x) < 100);
    out[6] = x;
}

int main(void)
{
    double got[N][RESULTS], sum = 0, largest = -INFINITY, counted = 0;
#pragma omp target teams distribute parallel for map(from : got) map(counted) reduction(+ : sum)   \
    reduction(max : largest)
    for (int i = 0; i < N; i++) {
        double x = (i - 20) / 7.0;
        exactly(x, i, got[i]);
        got[i][7] = sin(x);
        got[i][8] = exp(x);
        got[i][9] = omp_is_initial_device();
        sum += i * 0.25;
        largest = x > largest ? x : largest;
#pragma omp atomic
        counted += 0.5;
    }
    for (int i = 0; i < N; i++) {
        double x = (i - 20) / 7.0, wanted[RESULTS];
        exactly(x, i, wanted);
        CHECK(memcmp(got[i], wanted, 7 * sizeof(double)) == 0);
        CHECK(fabs(got[i][7] - sin(x)) < 1e-15 && fabs(got[i][8] / exp(x) - 1) < 1e-15);
        CHECK(got[i][9] == 0);
    }
    CHECK(sum == 504 && largest == 43 / 7.0 && counted == 32);

    float single = 2.5F;
#pragma omp target
    printf("%.3f %g\n", single / 7.5, single);
    return finish();
}
