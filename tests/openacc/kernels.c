// `kernels` gives the result of the sequential program, whatever its loops and scalars do.
// flags: -fopenacc
#include "openacc/acc-case.h"

enum { N = 3000, M = 40 };
static double a[N], b[N], grid[M][M], other[M][M];

static void shift(int n, double *to, const double *from)
{
#pragma acc kernels
    for (int i = 0; i < n; i++)
        to[i] = from[i] + 1;
}

static void dependences(int n)
{
#pragma acc data copy(a, b)
    {
        shift(n, b, a);
        shift(n - 1, a + 1, a);
    }
    CHECK(b[n - 1] == 1 && a[n - 1] == n - 1);

    int order[N], counts[7] = {0};
    for (int i = 0; i < n; i++)
        order[i] = i % 7;
#pragma acc kernels
    {
        for (long i = 0; i < n; i++)
            counts[order[i]] = 3 * counts[order[i]] % 1001 + (int)i % 2;
        for (int i = n - 2; i >= 0; i -= 1)
            b[i] += b[i + 1];
    }
    int want = 0;
    for (int i = 2; i < n; i += 7)
        want = 3 * want % 1001 + i % 2;
    CHECK(counts[2] == want && b[0] == n);
}

static void scalars(int n)
{
    int i, j, found = -1, carried = 0, count = 0;
    double last = 0, least = 1e9, scratch;
#pragma acc kernels
    {
        const int rounds = 3;
        double scale;
        scale = a[2];
        for (i = 0; i < n; i++) {
            last = a[i] * scale;
            b[i] = last;
            if (a[i] > 5)
                count++;
            if (least > a[i] + 4)
                least = a[i] + 4;
        }
        for (j = 0; j < n; j++) {
            scratch = a[j];
            carried = (carried * rounds + (int)scratch) % 97;
        }
        for (int k = 0; k < n; k++)
            if (b[k] > 100) {
                found = k;
                break;
            }
        double first = b[found];
        for (int k = 0; k < n; k++)
            b[k] -= first;
    }
    int want = 0;
    for (int k = 0; k < n; k++)
        want = (want * 3 + k) % 97;
    CHECK(i == n && last == 2 * (n - 1) && count == n - 6 && least == 4);
    CHECK(carried == want && found == 51 && b[0] == -102);
}

static void sweeps(int m, int offload)
{
    int i, j;
    for (i = 0; i < m; i++)
        for (j = 0; j < m; j++)
            grid[i][j] = j;
#pragma acc kernels if (offload)
    for (int step = 0; step < 5; step++) {
#pragma acc loop independent
        for (i = 0; i < m; i++)
            for (j = 0; j < m; j++)
                other[i][j] = grid[j][i] + 1;
#pragma acc loop gang vector(32)
        for (i = 0; i < m; i++)
            for (j = 0; j < m; j++)
                grid[i][j] = other[i][j];
    }
    CHECK(grid[3][7] == 8 && grid[7][3] == 12);
}

int main(void)
{
    dependences(opaque(N));
    scalars(opaque(N));
    sweeps(opaque(M), 1);
    sweeps(opaque(M), 0);
    return finish();
}
