// Products of doubles have the bits of the plain loop, whichever tile or unit computes them.
#include "case.h"
#include "sizes.h"

#include <math.h>

enum { DEPTH = 43 };

static void compare(int rows, int columns, int depth, const double *a, const float *b)
{
    double *c = malloc(sizeof *c * rows * columns), scale = 1.0 / 3;
#pragma omp target teams distribute parallel for map(from : c[ : rows * columns])
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) {
            double sum = j;
            for (int k = 0; k < depth; k++)
                sum -= scale * a[i * DEPTH + k] * b[k * columns + j];
            c[i * columns + j] = sum;
        }
    int are_fused = 1, are_rounded = 1;
    for (int at = 0; at < rows * columns; at += 7) {
        int i = at / columns, j = at % columns;
        double fused = j, rounded = j;
        for (int k = 0; k < depth; k++) {
            volatile double product = scale * a[i * DEPTH + k] * b[k * columns + j];
            fused = fma(-scale * a[i * DEPTH + k], b[k * columns + j], fused);
            rounded -= product;
        }
        are_fused &= c[at] == fused;
        are_rounded &= c[at] == rounded;
    }
    CHECK(are_fused || are_rounded);
    free(c);
}

int main(void)
{
    static double a[ROWS * DEPTH];
    static float b[DEPTH * COLUMNS];
    for (int i = 0; i < ROWS * DEPTH; i++)
        a[i] = sin(i);
    for (int i = 0; i < DEPTH * COLUMNS; i++)
        b[i] = cosf((float)i);
#pragma omp target data map(to : a, b)
    for (int part = 1; part < 5; part++)
        compare(ROWS / part, COLUMNS / part, DEPTH - part + 1, a, b);
    return finish();
}
