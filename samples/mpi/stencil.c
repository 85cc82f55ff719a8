/* A stencil that is split over MPI ranks, each with a device of its own.
 *
 *     OMPI_CC=ompicc mpicc -O2 stencil.c
 *     OMPICC_DEVICES=local-rank mpirun -n 4 ./a.out
 *
 * Each rank owns a band of rows, with one row of halo above and below. The band stays on the
 * device, and only its edge rows pass through the host. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 256, COLUMNS = 256, STEPS = 20, MODULUS = 1000003 };

typedef int Row[COLUMNS];

/* Sends row `from` to one neighbour, and receives row `into` from the other. */
static void shift(Row *grid, int from, int destination, int into, int origin)
{
#pragma omp target update from(grid[from : 1])
    MPI_Sendrecv(grid[from], COLUMNS, MPI_INT, destination, 0, grid[into], COLUMNS, MPI_INT, origin,
                 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
#pragma omp target update to(grid[into : 1])
}

static void step(int rows, Row *now, Row *next)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 1; i <= rows; i++) {
        for (int j = 0; j < COLUMNS; j++) {
            int left = now[i][(j + COLUMNS - 1) % COLUMNS], right = now[i][(j + 1) % COLUMNS];
            next[i][j] = (now[i - 1][j] + 2 * now[i + 1][j] + 3 * left + 4 * right) % MODULUS;
        }
    }
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int above = (rank + ranks - 1) % ranks, below = (rank + 1) % ranks;
    int first = ROWS * rank / ranks, rows = ROWS * (rank + 1) / ranks - first;

    Row *now = calloc(rows + 2, sizeof(Row)), *next = calloc(rows + 2, sizeof(Row));
    for (int i = 1; i <= rows; i++) {
        for (int j = 0; j < COLUMNS; j++)
            now[i][j] = (first + i) * (j + 1);
    }

    long sum = 0, total = 0;
#pragma omp target data map(to : now[0 : rows + 2]) map(alloc : next[0 : rows + 2])
    {
        for (int t = 0; t < STEPS; t++) {
            shift(now, 1, above, rows + 1, below);
            shift(now, rows, below, 0, above);
            step(rows, now, next);
            Row *finished = next;
            next = now;
            now = finished;
        }
#pragma omp target teams distribute parallel for collapse(2) reduction(+ : sum)
        for (int i = 1; i <= rows; i++) {
            for (int j = 0; j < COLUMNS; j++)
                sum += now[i][j];
        }
    }

    MPI_Reduce(&sum, &total, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("checksum %ld\n", total);
    free(now);
    free(next);
    MPI_Finalize();
    return 0;
}
