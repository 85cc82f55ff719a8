// The elements that loops use through a pointer are copied, and no others.
// flags: -fopenacc
#include "openacc/acc-case.h"

static void smooth(int rows, int columns, const float *in, float *out)
{
#pragma acc kernels
    for (int i = 1; i < rows - 1; i++)
        for (int j = 0; j <= columns - 1; j++)
            out[i * columns + j] = in[(i - 1) * columns + j] + in[(i + 1) * columns + j];
}

static void reverse(int n, int step, const float *in, float *out)
{
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        out[n - 1 - i] = in[i * step];
#pragma acc kernels
    for (int i = 0; i < n; i++)
        if (out[i] == 3)
            out[i] = -3;
}

int main(void)
{
    int rows = opaque(30), columns = opaque(20), n = rows * columns;
    float *in = malloc(n * sizeof *in), *out = calloc(n, sizeof *out);
    for (int i = 0; i < n; i++)
        in[i] = i;
    smooth(rows, columns, in, out);
    for (int i = 0; i < n; i++)
        CHECK(out[i] == (i < columns || i >= n - columns ? 0 : 2 * i));
    smooth(0, columns, NULL, NULL);
    reverse(n / 2, -2, in + n - 1, out);
    CHECK(out[0] == 1 && out[1] == -3 && out[n / 2 - 1] == n - 1);

#pragma acc data copyin(in[0 : n], out[0 : n / 2])
    reverse(n / 2, 1, in, out);
    CHECK(out[0] == 1);
    return finish();
}
