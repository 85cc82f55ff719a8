// `p[:]` finds the mapped storage that `p` points into, from a variable or a member, and copies nothing.
#include "case.h"

int main(void)
{
    int cells[16] = {0}, grid[4][4] = {{0}}, *middle = cells + 8, (*rows)[4] = grid;
    struct {
        int *cells;
    } holder = {cells};
#pragma omp target data map(cells, grid)
    {
#pragma omp target map(middle[ : ], rows[1 : ][ : ])
        middle[-8] = middle[7] = rows[3][2] = 3;
#pragma omp target data map(storage : middle[2 : ])
#pragma omp target map(to : holder) map(alloc : holder.cells[ : ])
        holder.cells[1] = holder.cells[15] + 1;
        if (separate_memory())
            CHECK(cells[15] == 0 && cells[1] == 0);
    }
    CHECK(cells[0] == 3 && cells[1] == 4 && cells[15] == 3 && grid[3][2] == 3);
    return finish();
}
