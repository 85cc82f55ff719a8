/* A dense matrix times a vector: a team a row, with a reduction inside. */
#include "formulas.h"

static void gemv(int n, const double *a, const double *x, double *y)
{
#pragma omp target teams distribute
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma omp parallel for reduction(+ : sum)
        for (int j = 0; j < n; j++)
            sum += a[i * n + j] * x[j];
        y[i] = sum;
    }
}

int main(int argc, char **argv)
{
    int n = PICK(2000, 8000), right = 1;
    double *a = random_doubles(n * n), *x = random_doubles(n), *y = random_doubles(n), seconds;
#pragma omp target data map(to : a[ : n * n], x[ : n]) map(from : y[ : n])
    MEASURE(seconds, gemv(n, a, x, y));
    for (int i = 0; i < n; i++) {
        double want = 0;
        for (int j = 0; j < n; j++)
            want += a[i * n + j] * x[j];
        right &= near(y[i], want, 1e-12);
    }
    return report("gemv", seconds, right);
}
