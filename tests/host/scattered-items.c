// Items that only exist at run time: by iterator, with gaps, and through mappers of nested arrays.
#include "case.h"

struct leaf {
    int count, *values;
};
#pragma omp declare mapper(struct leaf v) map(v, v.values[0 : v.count])

struct tree {
    struct leaf leaves[2][2];
};
#pragma omp declare mapper(struct tree v) map(v.leaves)

static void iterators(int count)
{
    int storage[4][2] = {{1, 2}, {3, 4}, {5, 6}, {7, 8}}, *rows[4], sum = 0;
    for (int i = 0; i < count; i++)
        rows[i] = storage[i];
#pragma omp target map(to : rows)                                                                  \
    map(iterator(long i = count - 1 : -1 : -1), tofrom : rows[i][0 : 2]) map(sum)
    for (int i = 0; i < count; i++)
        sum += rows[i][1]++;
    CHECK(sum == 20 && storage[3][1] == 9 && rows[3] == storage[3]);
}

static void rows_of_a_variable_length(int rows, int columns)
{
    double(*grid)[columns] = calloc(rows, sizeof *grid);
#pragma omp target teams distribute parallel for collapse(2)                                       \
    map(from : grid[2 : rows - 2][0 : columns])
    for (int i = 2; i < rows; i++)
        for (int j = 0; j < columns; j++)
            grid[i][j] = 10 * i + j;
    CHECK(grid[1][columns - 1] == 0 && grid[2][0] == 20 && grid[rows - 1][2] == 10 * rows - 8);
    free(grid);
}

static void mappers(void)
{
    int values[4][3] = {{0}};
    struct tree v;
    for (int k = 0; k < 4; k++)
        v.leaves[k / 2][k % 2] = (struct leaf){3, values[k]};
#pragma omp target enter data map(to : v)
    values[2][0] = 50;
#pragma omp target update to(v)
#pragma omp target
    for (int k = 0; k < 4; k++)
        v.leaves[k / 2][k % 2].values[2] = k + v.leaves[1][0].values[0];
#pragma omp target exit data map(from : v)
    CHECK(values[0][2] == 50 && values[3][2] == 53 && v.leaves[1][1].values == values[3]);
    if (separate_memory())
        CHECK(!omp_target_is_present(values, omp_get_default_device()));
}

int main(void)
{
    iterators(opaque(4));
    rows_of_a_variable_length(opaque(5), opaque(3));
    mappers();
    return finish();
}
