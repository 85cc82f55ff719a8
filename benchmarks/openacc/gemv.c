/* A row-major matrix times a vector: a thread a row, with a sequential inner sum. */
#include "workload.h"

static void gemv(int rows, int columns, const double *a, const double *x, double *y)
{
#pragma acc kernels
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int j = 0; j < columns; j++)
            sum += a[(size_t)i * columns + j] * x[j];
        y[i] = sum;
    }
}

int main(int argc, char **argv)
{
    int rows = PICK(2000, 16384), columns = PICK(1000, 8192), right = 1;
    size_t n = (size_t)rows * columns;
    double *a = random_doubles(n), *x = random_doubles(columns), *y = random_doubles(rows), seconds;
#pragma acc data copyin(a[ : n], x[ : columns]) copyout(y[ : rows])
    MEASURE(seconds, gemv(rows, columns, a, x, y));
    for (int i = rows - 1; i >= 0; i -= 7) {
        double want = 0;
        for (int j = 0; j < columns; j++)
            want += a[(size_t)i * columns + j] * x[j];
        right &= near(y[i], want, 1e-12);
    }
    return report("gemv", seconds, right);
}
