/* Monte Carlo: random walks, with no memory but a reduction. */
#include "formulas.h"

static double mean_square(int n)
{
    double sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += walk(i);
    return sum / n;
}

int main(int argc, char **argv)
{
    int n = PICK(1 << 18, 1 << 24);
    double mean, seconds;
    MEASURE(seconds, mean = mean_square(n));
    return report("walks", seconds, near(mean, STEPS / 6.0, 5 / sqrt(n)));
}
