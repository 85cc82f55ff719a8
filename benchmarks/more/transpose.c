/* A matrix transpose as two plain loops. The CUDA form goes through a tile in shared memory. */
#include "formulas.h"

static void transpose(int n, const double *a, double *b)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            b[j * n + i] = a[i * n + j];
}

int main(int argc, char **argv)
{
    int n = PICK(1500, 6000), right = 1;
    double *a = random_doubles(n * n), *b = malloc(n * n * sizeof *b), seconds;
#pragma omp target data map(to : a[ : n * n]) map(from : b[ : n * n])
    MEASURE(seconds, transpose(n, a, b));
    for (int at = 0; at < n * n; at += 7)
        right &= b[at] == a[at % n * n + at / n];
    return report("transpose", seconds, right);
}
