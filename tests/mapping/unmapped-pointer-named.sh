#!/bin/bash
# A region that goes through a pointer to memory that is not mapped stops, and names the pointer.
# modules: each
cat >other.c <<'END'
#pragma omp declare target
static void set(double *to)
{
    to[3] = 1;
}
void fill(double *to)
{
    set(to);
}
#pragma omp end declare target
END
cat >main.c <<'END'
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#pragma omp declare target
void fill(double *to);
#pragma omp end declare target

struct grid {
    int n;
    struct {
        double *cells;
    } inner;
};
static double *shared;

static double *cell(struct grid *grid, int i)
{
    return &grid->inner.cells[i];
}

static void store_in_shared(void)
{
    shared[2] = 1;
}

static double first(struct grid grid)
{
    return grid.inner.cells[0];
}

static double total(const double *cells, int n)
{
    return n ? cells[n - 1] + total(cells, n - 1) : 0;
}

static void own_handler(int number)
{
    _exit(number);
}

int main(int count, char **arguments)
{
    int n = 100, wanted = count > 1;
    double *mapped = calloc(n, sizeof *mapped), *unused = calloc(n, sizeof *unused);
    double *values = calloc(n, sizeof *values), *end = values + n, *rows[] = {values};
    struct grid grid = {n, {values}}, *mesh = &grid;
    shared = values;
    signal(SIGSEGV, own_handler);
    switch (atoi(arguments[1])) {
    case 1:
#pragma omp target teams distribute parallel for map(mapped[0 : n])
        for (int i = 0; i < n; i++) {
            if (!wanted)
                unused[i] = 1;
            if (wanted && values)
                mapped[i] = values[i];
        }
        break;
    case 2:
#pragma omp target
        for (double *next = values; next < end; next++)
            *next = 1;
        break;
    case 3:
#pragma omp target
        fill(values + 1);
        break;
    case 4:
#pragma omp target firstprivate(values)
        memset(values, 0, n);
        break;
    case 5:
#pragma omp target teams distribute parallel for
        for (int i = 0; i < n; i++)
#pragma omp atomic
            values[0] += i;
        break;
    case 6:
#pragma omp target map(mapped[0 : n])
        grid.inner.cells[1] = mapped[0] + 1;
        break;
    case 7:
#pragma omp target teams distribute parallel for map(mesh[0 : 1])
        for (int i = 0; i < mesh->n; i++)
            *cell(mesh, i) = 1;
        break;
    case 8:
#pragma omp target teams distribute parallel for
        for (int i = 0; i < n; i++)
            rows[i / n][i] = 1;
        break;
    case 9:
#pragma omp target
        store_in_shared();
        break;
    case 10:
#pragma omp target map(values)
        values[0] = 1;
        break;
    case 11:
#pragma omp target firstprivate(grid)
        grid.inner.cells[0] = 1;
        break;
    case 12:
#pragma omp target nowait
        values[0] = 1;
#pragma omp taskwait
        break;
    case 13:
#pragma omp target map(mapped[0 : 1])
        mapped[0] = first(grid);
        break;
    case 14:
#pragma omp target map(mapped[0 : 1])
        mapped[0] = total(values, 5);
    }
}
END
ompicc --devs="$MODULE" -O2 -Wno-ompicc-unmapped-pointer main.c other.c
number=1
for name in values values values values values grid.inner.cells 'mesh->inner.cells' 'rows[0]' \
    shared values grid.inner.cells values grid.inner.cells values; do
    fails_with "through '$name', which points at host memory" ./a.out $((number++))
done
