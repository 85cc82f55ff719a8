// Arithmetic on floats that C does in double is narrowed only where that changes no bit.
// flags: -ffp-contract=off
#include "case.h"

#include <string.h>

enum { N = 500, RESULTS = 8 };

static void compute(float x, float y, float *out)
{
    out[0] = x * 0.5;
    out[1] = x * 0.1;
    out[2] = x * 3.0 + y;
    out[3] = (double)x - y;
    out[4] = fmax(fabs(x), floor(y));
    out[5] = x > 0.1 ? 0.3 : y;
    out[6] = x == 0.1;
    out[7] = (int)(x * 16777217.0) % 2;
}

int main(void)
{
    static float got[N][RESULTS];
#pragma omp target teams distribute parallel for map(from : got)
    for (int i = 0; i < N; i++)
        compute(0.1f * (i - 5) - 0.1f * (i == 7), 0.37f * i, got[i]);
    for (int i = 0; i < N; i++) {
        float want[RESULTS];
        compute(0.1f * (i - 5) - 0.1f * (i == 7), 0.37f * i, want);
        CHECK(memcmp(got[i], want, sizeof want) == 0);
    }
    return finish();
}
