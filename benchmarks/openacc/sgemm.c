/* The matrix product in single precision, with a local accumulator. */
#include "workload.h"

static void multiply(int n, const float *a, const float *b, float *c)
{
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

int main(int argc, char **argv)
{
    int n = PICK(300, 4096), right = 1;
    float *a = random_floats(n * n), *b = random_floats(n * n), *c = random_floats(n * n);
    double seconds;
#pragma acc data copyin(a[ : n * n], b[ : n * n]) copyout(c[ : n * n])
    MEASURE(seconds, multiply(n, a, b, c));
    for (int at = n * n - 1; at >= 0; at -= PICK(97, 9973)) {
        int i = at / n, j = at % n;
        double want = 0;
        for (int k = 0; k < n; k++)
            want += (double)a[i * n + k] * b[k * n + j];
        right &= near(c[at], want, 2e-5);
    }
    return report("sgemm", seconds, right);
}
