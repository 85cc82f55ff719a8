// A section may run through pointers to rows: each row is mapped and attached.
#include "case.h"

enum { ROWS = 6, COLUMNS = 9 };

typedef struct {
    int rows, columns;
    double **cells;
} Matrix;

/* The pointers and the rows are one allocation. */
static double **new_rows(int rows, int columns)
{
    double **table = calloc(rows, sizeof(double *) + columns * sizeof(double));
    for (int i = 0; i < rows; i++)
        table[i] = (double *)(table + rows) + (long)i * columns;
    return table;
}

static void in_one_construct(double **a, int rows, int columns)
{
    double *first = a[0];
#pragma omp target teams distribute parallel for collapse(2) map(from : a[0 : rows][0 : columns])
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            a[i][j] = 10 * i + j;
    CHECK(a[0] == first && a[0][1] == 1 && a[rows - 1][columns - 1] == 58);

#pragma omp target map(a[2 : 2][3 : 4])
    a[3][6] += a[2][3];
    CHECK(a[3][6] == 59);
}

static void resident(Matrix *m)
{
#pragma omp target enter data map(to : m[0 : 1], m->cells[0 : m->rows][0 : m->columns])
#pragma omp target teams distribute parallel for
    for (int i = 0; i < m->rows; i++)
        m->cells[i][0] = m->cells[i][1] = -i;
#pragma omp target update from(m->cells[1 : 2][1])
    CHECK(m->cells[2][1] == -2 && m->cells[2][0] == 20 && m->cells[3][1] == 31);
#pragma omp target exit data map(from : m->cells[0 : m->rows][0 : m->columns])                     \
    map(release : m[0 : 1])
    CHECK(m->cells[5][0] == -5 && m->cells[5][2] == 52);
    CHECK(!omp_target_is_present(m->cells, omp_get_default_device()));
    CHECK(!omp_target_is_present(m->cells[3], omp_get_default_device()));
}

static void three_levels(void)
{
    double **const planes[2] = {new_rows(2, 3), new_rows(2, 3)};
#pragma omp target map(planes[0 : 2][0 : 2][0 : 3])
    planes[1][1][2] = planes[0][1][0] + 7;
    CHECK(planes[1][1][2] == 7);
    free(planes[0]);
    free(planes[1]);
}

int main(void)
{
    Matrix matrix = {ROWS, COLUMNS, new_rows(ROWS, COLUMNS)};
    in_one_construct(matrix.cells, ROWS, COLUMNS);
    resident(&matrix);
    three_levels();
    free(matrix.cells);
    return finish();
}
