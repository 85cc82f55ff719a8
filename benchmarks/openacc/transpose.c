/* A matrix transpose: either the loads or the stores are strided. */
#include "workload.h"

static void transpose(int n, const double *in, double *out)
{
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            out[j * n + i] = in[i * n + j];
}

int main(int argc, char **argv)
{
    int n = PICK(1000, 8192), right = 1;
    double *in = random_doubles(n * n), *out = calloc(n * n, sizeof *out), seconds;
#pragma acc data copyin(in[ : n * n]) copyout(out[ : n * n])
    MEASURE(seconds, transpose(n, in, out));
    for (int at = n * n - 1; at >= 0; at -= 97)
        right &= out[at] == in[at % n * n + at / n];
    return report("transpose", seconds, right);
}
