// Loops call seq and vector routines, which read globals that declare keeps on the device.
// flags: -fopenacc
#include "openacc/acc-case.h"

enum { ROWS = 37, COLUMNS = 200 };

double coefficients[3];
#pragma acc declare create(coefficients)
double shift = 5;
#pragma acc declare copyin(shift)

#pragma acc routine seq
static double heat_capacity(double t)
{
    return coefficients[0] + t * (coefficients[1] + t * coefficients[2]) + shift;
}

static double convert(double *row, int n);
#pragma acc routine(convert) vector

static double convert(double *row, int n)
{
    double sum = 0;
#pragma acc loop vector reduction(+ : sum)
    for (int c = 0; c < n; c++) {
        row[c] = heat_capacity(row[c]);
        sum += row[c];
    }
    return sum;
}

int main(void)
{
    static double table[ROWS][COLUMNS];
    double sums[ROWS];
    int n = opaque(COLUMNS);

    for (int pass = 0; pass < 2; pass++) {
        for (int r = 0; r < ROWS; r++)
            for (int c = 0; c < n; c++)
                table[r][c] = r + c;
        for (int k = 0; k < 3; k++)
            coefficients[k] = 0.5 * k + pass;
#pragma acc update device(coefficients)
#pragma acc parallel loop gang vector_length(32) copy(table) copyout(sums)
        for (int r = 0; r < ROWS; r++)
            sums[r] = convert(table[r], n);

        for (int r = 0; r < ROWS; r++) {
            double want = 0;
            for (int c = 0; c < n; c++) {
                CHECK(table[r][c] == heat_capacity(r + c));
                want += table[r][c];
            }
            CHECK(sums[r] == want);
        }
        shift = -20;
#pragma acc update device(shift)
    }
    return finish();
}
