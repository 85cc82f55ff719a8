// Iterations that share inner loops give the host's results at ragged edges and for empty loops.
#include "case.h"
#include "sizes.h"

enum { DEPTH = 5, CELLS = ROWS * COLUMNS };

#define PRODUCT(directive, c)                                                                      \
    directive for (int i = 0; i < rows; i++) for (int j = 0; j < columns; j++)                     \
    {                                                                                              \
        c[i * columns + j] = i - j;                                                                \
        for (int k = 0; k < depth; k++)                                                            \
            c[i * columns + j] += a[i * DEPTH + k] * b[k * columns + j];                           \
    }

// Accumulates onto what is there, downwards and in steps, with variables declared outside.
#define UPDATE(directive, c)                                                                       \
    directive for (i = rows - 1; i >= 0; i--) for (j = 1; j < columns; j += 1)                     \
    {                                                                                              \
        best = -1;                                                                                 \
        for (k = 0; k < depth; k++) {                                                              \
            c[i * columns + j] ^= a[i * DEPTH + k] + b[k * columns + j];                           \
            if (b[k * columns + j] > best)                                                         \
                best = b[k * columns + j];                                                         \
        }                                                                                          \
        c[i * columns + j] += best;                                                                \
    }

// A lane past the edge must not follow an index that it never stored.
#define INDIRECT(directive, c)                                                                     \
    directive for (int i = 0; i < rows; i++) for (int j = 0; j < columns; j++)                     \
    {                                                                                              \
        int from = (c[i * columns + j] & 1) ? j : 0, sum = 0;                                      \
        if (from > 3) {                                                                            \
            from -= 3;                                                                             \
            c[i * columns + j] = -CELLS;                                                           \
        }                                                                                          \
        for (int k = 0; k < depth; k++)                                                            \
            sum += a[i * DEPTH + k] * b[k * columns + from];                                       \
        c[i * columns + j] += sum;                                                                 \
    }

#define OFFLOAD _Pragma("omp target teams distribute parallel for collapse(2) private(k, best)")

int main(void)
{
    int rows = opaque(ROWS), columns = opaque(COLUMNS), i, j, k, best;
    int *a = malloc(sizeof(int[ROWS][DEPTH])), *b = malloc(sizeof(int[DEPTH][COLUMNS]));
    int *got = calloc(CELLS, sizeof *got), *want = calloc(CELLS, sizeof *want);
    for (i = 0; i < ROWS * DEPTH; i++)
        a[i] = i * 7 % 23;
    for (i = 0; i < DEPTH * COLUMNS; i++)
        b[i] = i * 11 % 19;

    // The same kernels run with another value of `depth`.
    for (int depth = DEPTH; depth >= 0; depth -= DEPTH) {
#pragma omp target data map(to : a[ : ROWS * DEPTH], b[ : DEPTH * COLUMNS]) map(got[ : CELLS])
        {PRODUCT(OFFLOAD, got) UPDATE(OFFLOAD, got) INDIRECT(OFFLOAD, got)} PRODUCT(, want)
            UPDATE(, want) INDIRECT(, want) for (i = 0; i < CELLS; i++) CHECK(got[i] == want[i]);
    }
    return finish();
}
