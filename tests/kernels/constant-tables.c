// Small constant tables are printed into the kernel, and still have one address on the device.
#include "case.h"

#pragma omp declare target
static const signed char steps[4][2] = {{1, 0}, {0, 1}, {-1}};
static const double weights[4] = {0.1, -2.5, 1e300};
static const float limits[2] = {-INFINITY, 3};
static const unsigned long masks[2] = {~0UL, 1UL << 40};
#pragma omp end declare target

static double at(const double *table, int index)
{
    return table[index];
}

static double combine(int i)
{
    return steps[i][0] - 3 * steps[i][1] + weights[i] * at(weights, 3 - i) + (limits[i % 2] < 0) +
           (masks[i % 2] >> 38 & 7);
}

int main(void)
{
    double results[4];
    const double *addresses[2];
#pragma omp target teams distribute parallel for map(from : results)
    for (int i = 0; i < 4; i++)
        results[i] = combine(i);
    for (int i = 0; i < 2; i++) {
#pragma omp target map(from : addresses[i : 1])
        addresses[i] = &weights[weights[i] > -10];
    }
    for (int i = 0; i < 4; i++)
        CHECK(near(results[i], combine(i), 1e-14));
    CHECK(addresses[0] == addresses[1]);
    return finish();
}
