/* Data that stays on the device over many kernels: heat spreads through a plate with one hot edge.
 *
 *     ompicc -O2 heat.c -lm && ./a.out
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Returns the largest change. The grids are present on the device, so nothing is mapped here. */
static double relax(int n, double (*now)[n], double (*next)[n])
{
    double change = 0;
#pragma omp target teams distribute parallel for collapse(2) reduction(max : change)
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            next[i][j] = (now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1]) / 4;
            change = fmax(change, fabs(next[i][j] - now[i][j]));
        }
    }
    return change;
}

int main(void)
{
    int n = 33;
    double(*even)[n] = calloc(n, sizeof(double[n]));
    double(*odd)[n] = calloc(n, sizeof(double[n]));
    for (int j = 0; j < n; j++)
        even[0][j] = odd[0][j] = 100;

    /* Copies are slow, so the grids cross once each way and not once a step. */
#pragma omp target data map(tofrom : even[0 : n]) map(to : odd[0 : n])
    {
        do
            relax(n, even, odd);
        while (relax(n, odd, even) > 1e-4);
    }

    printf("the centre is at %.1f\n", even[n / 2][n / 2]); // out: the centre is at 25.0
    free(even);
    free(odd);
    return 0;
}
