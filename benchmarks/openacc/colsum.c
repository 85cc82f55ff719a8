/* The column sums of a tall table: a short parallel loop round a very long sequential one. */
#include "workload.h"

static void column_sums(int rows, int columns, const double *table, double *sums)
{
#pragma acc parallel loop
    for (int j = 0; j < columns; j++) {
        double sum = 0;
        for (int i = 0; i < rows; i++)
            sum += table[(size_t)i * columns + j];
        sums[j] = sum;
    }
}

int main(int argc, char **argv)
{
    int rows = PICK(2000, 100000), columns = 1000, right = 1;
    size_t n = (size_t)rows * columns;
    double *table = random_doubles(n), *sums = random_doubles(columns), seconds;
#pragma acc data copyin(table[ : n]) copyout(sums[ : columns])
    MEASURE(seconds, column_sums(rows, columns, table, sums));
    for (int j = columns - 1; j >= 0; j -= 27) {
        double want = 0;
        for (int i = 0; i < rows; i++)
            want += table[(size_t)i * columns + j];
        right &= near(sums[j], want, 1e-11);
    }
    return report("colsum", seconds, right);
}
