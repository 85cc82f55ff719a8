// One kernel is launched with distinct, then equal, then overlapping and unaligned pointers.
#include "case.h"
#include "sizes.h"

enum { CELLS = ROWS * COLUMNS };

#define STEP(out, in)                                                                              \
    for (int i = 0; i < rows; i++)                                                                 \
        for (int j = 0; j < columns; j++)                                                          \
            for (int k = 0; k < 3; k++)                                                            \
                out[i * columns + j] += in[i * columns + j] + weights[k * columns + j];

static void on_device(int rows, int columns, int *out, const int *in, const int *weights)
{
#pragma omp target teams distribute parallel for collapse(2)
    STEP(out, in)
}

static void on_host(int rows, int columns, int *out, const int *in, const int *weights)
{
    STEP(out, in)
}

int main(void)
{
    int *got = malloc(sizeof(int[CELLS + 1])), *want = malloc(sizeof(int[CELLS + 1]));
    int *other = malloc(sizeof(int[CELLS]));
    for (int i = 0; i < CELLS; i++)
        got[i] = want[i] = other[i] = i % 17;
    got[CELLS] = want[CELLS] = 3;

#pragma omp target data map(got[ : CELLS + 1]) map(to : other[ : CELLS])
    {
        on_device(ROWS, COLUMNS, got, other, other);
        on_device(ROWS, COLUMNS, got, got, other);
        on_device(ROWS, COLUMNS, got + 1, got + 1, other + 3);
    }
    on_host(ROWS, COLUMNS, want, other, other);
    on_host(ROWS, COLUMNS, want, want, other);
    on_host(ROWS, COLUMNS, want + 1, want + 1, other + 3);
    for (int i = 0; i <= CELLS; i++)
        CHECK(got[i] == want[i]);
    return finish();
}
