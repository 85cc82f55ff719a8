// A shaped pointer can be updated in part, and a struct that only a region maps finds its sections.
#include "case.h"

struct field {
    int count;
    double *cells;
};

int main(void)
{
    int rows = opaque(4), columns = opaque(5);
    struct field field = {rows * columns, calloc(rows * columns, sizeof(double))};
    double *cells = field.cells;

#pragma omp target data map(to : field.cells[0 : field.count])
    {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < field.count; i++)
            field.cells[i] = i;
#pragma omp target update from((([rows][columns])cells)[1 : 2][3])
        CHECK(cells[8] == 8 && cells[13] == 13 && cells[9] == 0 && cells[18] == 0);
#pragma omp target update from(([2][columns])cells)
        CHECK(cells[9] == 9 && cells[10] == 0);
    }
    struct field *alias = &field;
#pragma omp target data map(alias->cells[0 : alias->count])
#pragma omp target
    alias->cells[19] = alias->count;
    CHECK(field.cells == cells && cells[19] == 20);
    free(cells);
    return finish();
}
