// One kernel is right whether a thread, a warp or a whole group takes each of its rows.
#include "case.h"

enum { CELLS = 1 << 20 };

static void normalise(int rows, int width, int *cells, int *sums)
{
#pragma omp target teams distribute map(cells[ : rows * width]) map(from : sums[ : rows])
    for (int row = 0; row < rows; row++) {
        int sum = row % 3;
#pragma omp parallel for reduction(+ : sum)
        for (int i = 0; i < width; i++)
            sum += cells[row * width + i];
        sums[row] = sum;
#pragma omp parallel for
        for (int i = 0; i < width; i++)
            cells[row * width + i] -= sums[row];
    }
}

int main(void)
{
    int *cells = malloc(sizeof(int[CELLS])), *sums = malloc(sizeof(int[CELLS]));
    int widths[] = {3, 45, 1500};
    for (int k = 0; k < 3; k++) {
        int width = opaque(widths[k]), rows = CELLS / width;
        for (int i = 0; i < CELLS; i++)
            cells[i] = i % 13;
        normalise(rows, width, cells, sums);
        for (int row = 0; row < rows; row++) {
            int sum = row % 3;
            for (int i = row * width; i < (row + 1) * width; i++)
                sum += i % 13;
            CHECK(sums[row] == sum &&
                  cells[row * width + width - 1] == (row * width + width - 1) % 13 - sum);
        }
    }
    return finish();
}
