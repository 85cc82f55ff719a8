// A pointer that reaches the device after its section is attached, and can still be stored in.
#include "case.h"

enum { N = 4 };

typedef struct {
    int count, *cells, *spare;
} Grid;

static void upload(Grid *grid)
{
    *grid = (Grid){N, calloc(N, sizeof(int)), calloc(N, sizeof(int))};
#pragma omp target enter data map(to : grid->cells[ : N], grid->spare[ : N])
}

static int download(Grid *grid)
{
#pragma omp target exit data map(from : grid->cells[ : N], grid->spare[ : N])
    int last = grid->cells[N - 1];
    free(grid->cells);
    free(grid->spare);
    return last;
}

static void add(Grid *grid, int value)
{
    for (int i = 0; i < grid->count; i++)
        grid->cells[i] += value;
}

int main(void)
{
    Grid mesh, levels[3], *some = levels;
    upload(&mesh);
#pragma omp target
    add(&mesh, 1);
    Grid copy = mesh;
#pragma omp target
    copy.cells[N - 1] += 10;
#pragma omp target map(to : copy)
    {
        int *cells = copy.cells + 1;
        cells[N - 2] += 100;
    }
#pragma omp target data map(to : mesh.count)
#pragma omp target
    mesh.cells[mesh.count - 1] += 1000;
    CHECK(copy.cells == mesh.cells && download(&mesh) == 1111);

    for (int k = 0; k < 3; k++)
        upload(&levels[k]);
#pragma omp target teams distribute map(some[ : 3])
    for (int k = 0; k < 3; k++)
        add(&some[k], k);
#pragma omp target enter data map(to : levels)
#pragma omp target
    add(&levels[2], 5);
    levels[1].cells = NULL;
    int is_null = 0;
#pragma omp target update to(levels[1])
#pragma omp target map(is_null)
    is_null = !levels[1].cells;
#pragma omp target exit data map(release : levels)
    CHECK(is_null && download(&levels[2]) == 7);

    int *cells = levels[0].cells, *spare = levels[0].spare;
#pragma omp target map(levels[0])
    {
        int *old = levels[0].cells;
        levels[0].cells = levels[0].spare;
        levels[0].spare = old;
        levels[0].cells[N - 1] = 3;
    }
    CHECK(levels[0].cells == spare && levels[0].spare == cells && download(&levels[0]) == 3);
    return finish();
}
