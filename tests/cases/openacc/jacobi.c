// A Jacobi solver with its grids resident converges in as many sweeps as it does on the host.
// flags: -fopenacc
#include "openacc/acc-case.h"

#define OFFSET(row, column, m) ((row) * (m) + (column))

static double relax(double *restrict A, double *restrict Anew, int m, int n, int offload)
{
    double error = 0.0;
#pragma acc parallel loop reduction(max : error) present(A[ : m * n], Anew[ : m * n]) if (offload)
    for (int j = 1; j < n - 1; j++) {
#pragma acc loop reduction(max : error)
        for (int i = 1; i < m - 1; i++) {
            Anew[OFFSET(j, i, m)] = 0.25 * (A[OFFSET(j, i + 1, m)] + A[OFFSET(j, i - 1, m)] +
                                            A[OFFSET(j - 1, i, m)] + A[OFFSET(j + 1, i, m)]);
            error = fmax(error, fabs(Anew[OFFSET(j, i, m)] - A[OFFSET(j, i, m)]));
        }
    }
#pragma acc kernels present(A[ : m * n], Anew[ : m * n]) if (offload)
    for (int j = 1; j < n - 1; j++)
        for (int i = 1; i < m - 1; i++)
            A[OFFSET(j, i, m)] = Anew[OFFSET(j, i, m)];
    return error;
}

static int solve(double *A, int m, int n, int offload)
{
    double *Anew = malloc(m * n * sizeof *Anew), error = 1.0;
    int sweeps = 0;
    for (int i = 0; i < m; i++)
        A[i] = 1.0;
#pragma acc data copy(A[ : m * n]) create(Anew[ : m * n]) if (offload)
    while (error > 1e-3 && sweeps < 1000) {
        error = relax(A, Anew, m, n, offload);
        sweeps++;
    }
    free(Anew);
    return sweeps;
}

int main(void)
{
    int m = opaque(48), n = opaque(33);
    double *got = calloc(m * n, sizeof *got), *want = calloc(m * n, sizeof *want);
    int sweeps = solve(got, m, n, 1);
    CHECK(sweeps == 229 && solve(want, m, n, 0) == sweeps);
    CHECK(near(got[OFFSET(5, 20, m)], 0.636093599342, 1e-11));
    for (int k = 0; k < m * n; k++)
        CHECK(near(got[k], want[k], 1e-12));
    return finish();
}
