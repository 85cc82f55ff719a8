// Nested functions hold regions at any depth, with results, loops and array lengths of their own.
#include "case.h"

int main(void)
{
    int n = opaque(6), scale = 3, total = 0;
#ifndef __clang__
    double sum_of(int rows, int columns, double cells[rows][columns])
    {
        double sum = 0;
        void add_row(int row)
        {
            if (row == 1)
                return;
#pragma omp target teams loop map(to : cells[0 : rows]) reduction(+ : sum)
            for (int i = 0; i < columns; i++)
                sum += scale * cells[row][i];
        }
        for (int row = 0; row < rows; row++)
            add_row(row);
        return sum;
    }
    double cells[3][n];
    for (int i = 0; i < 3 * n; i++)
        cells[i / n][i % n] = 0.5;
    CHECK(sum_of(3, n, cells) == scale * n);
#endif
#pragma omp target map(total)
    total = n * scale;
    CHECK(total == 18);
    return finish();
}
