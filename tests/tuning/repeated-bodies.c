// A short body that a thread repeats runs once for each iteration, in nests of every depth.
#include "case.h"
#include "sizes.h"

enum { CELLS = ROWS * COLUMNS };

int main(void)
{
    int rows = opaque(ROWS), columns = opaque(COLUMNS);
    int(*grid)[columns] = calloc(rows, sizeof *grid),
    (*smooth)[columns] = calloc(rows, sizeof *grid);
    int *cells = &grid[0][0];
    long sum = 5, want = 5;

#pragma omp target data map(grid[ : rows], smooth[ : rows])
    {
#pragma omp target teams distribute parallel for reduction(+ : sum)
        for (long i = rows * columns - 1; i >= 0; i--) {
            if (i % 3 == 1)
                continue;
            cells[i] += (int)(i % 101);
            sum += cells[i];
        }
#pragma omp target teams distribute parallel for collapse(2)
        for (int i = 1; i < rows - 1; i++)
            for (int j = 1; j < columns - 1; j++)
                smooth[i][j] += grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1];
#pragma omp target teams loop collapse(4)
        for (int a = 0; a < 2; a++)
            for (int b = 0; b < 3; b++)
                for (int i = 0; i < rows / 6; i++)
                    for (int j = 0; j < columns; j++)
                        smooth[(a * 3 + b) * (rows / 6) + i][j] += 1000;
    }

    for (int i = 0; i < CELLS; i++) {
        CHECK(cells[i] == (i % 3 == 1 ? 0 : i % 101));
        want += cells[i];
    }
    CHECK(sum == want);
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) {
            int inner = i > 0 && i < rows - 1 && j > 0 && j < columns - 1;
            int around =
                inner ? grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1] : 0;
            CHECK(smooth[i][j] == around + (i < rows / 6 * 6 ? 1000 : 0));
        }
    return finish();
}
