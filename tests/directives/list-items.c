// List items of many shapes, in directives that macros write.
#include "case.h"

struct grid {
    int size;
} grid = {8};
#define size grid.size /* Expanding this twice would not compile. */
#define ON_DEVICE _Pragma("omp target teams distribute parallel for map(cells[:size])")

struct series {
    int count;
    double *values;
    struct {
        float *weights;
        int bins[3];
    } inner;
};

int main(void)
{
    int *cells = calloc(size, sizeof *cells);
    ON_DEVICE
    for (int i = 0; i < size; i++)
        cells[i] = i;
    CHECK(cells[7] == 7);

    double values[4] = {0};
    float weights[4] = {0};
    struct series all[2] = {{4}, {4, values, {weights}}}, *p = all;
    int k = opaque(1);
#pragma omp target map(p[k].values[0 : p[k].count], p[k].inner.weights[1 : k > 0 ? 2 : 1])
    p[k].values[3] = p[k].inner.weights[2] = p[k].count;
    CHECK(values[3] == 4 && weights[2] == 4);

#pragma omp target map(all[0].inner.bins[1 : 2], all[0].count)
    all[0].inner.bins[2] = all[0].count;
    CHECK(all[0].inner.bins[2] == 4);

    int **rows = malloc(3 * sizeof *rows);
    for (int i = 0; i < 3; i++)
        rows[i] = cells + 2 * i;
#pragma omp target map(to : rows[ : 3]) map(iterator(size_t i = 0 : 3), tofrom : rows[i][ : 2])
    for (int i = 0; i < 3; i++)
        rows[i][1] = -i;
    CHECK(cells[5] == -2);

    int single = 1, *pointer = &single;
    void *bytes = cells;
#pragma omp target map(*pointer, ((char *)bytes)[0 : 8])
    ((int *)bytes)[1] = *pointer += 2;
    CHECK(single == 3 && cells[1] == 3);
    free(rows);
    free(cells);
    return finish();
}
