// A body that stores in its loop's variable, and puts the value back, is compiled and right.
#include "case.h"

enum { N = 8 };

int main(void)
{
    int cells[N * N];
#pragma omp target teams distribute parallel for map(from : cells)
    for (int row = 0; row < N; row++) {
        int sum = 0;
        row *= N;
        for (int column = 0; column < N; column++)
            cells[row + column] = sum += column;
        row /= N;
    }
    CHECK(cells[N - 1] == 28 && cells[N * N - 1] == 28);
    return finish();
}
