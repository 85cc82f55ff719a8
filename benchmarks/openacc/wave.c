/* A step of the acoustic wave equation in 3-D: an 8th-order stencil of 25 points. */
#include "workload.h"

#define AT(k, j, i) (((k) * n + (j)) * n + (i))
#define RING(r)                                                                                    \
    (u[AT(k, j, i - r)] + u[AT(k, j, i + r)] + u[AT(k, j - r, i)] + u[AT(k, j + r, i)] +           \
     u[AT(k - r, j, i)] + u[AT(k + r, j, i)])
#define LAPLACIAN                                                                                  \
    (-8.541667f * u[AT(k, j, i)] + 1.6f * RING(1) - 0.2f * RING(2) + 0.02539683f * RING(3) -       \
     0.001785714f * RING(4))

static void step(int n, const float *old, const float *u, const float *speed, float *next)
{
#pragma acc kernels
    for (int k = 4; k < n - 4; k++)
        for (int j = 4; j < n - 4; j++)
            for (int i = 4; i < n - 4; i++) {
                int at = AT(k, j, i);
                next[at] = 2 * u[at] - old[at] + speed[at] * LAPLACIAN;
            }
}

int main(int argc, char **argv)
{
    int n = PICK(100, 448), all = n * n * n, right = 1;
    float *old = random_floats(all), *u = random_floats(all), *speed = random_floats(all);
    float *next = calloc(all, sizeof *next);
    double seconds;
#pragma acc data copyin(old[ : all], u[ : all], speed[ : all]) copy(next[ : all])
    MEASURE(seconds, step(n, old, u, speed, next));
    for (int at = 0; at < all; at += 13) {
        int k = at / (n * n), j = at / n % n, i = at % n;
        int inside = k >= 4 && k < n - 4 && j >= 4 && j < n - 4 && i >= 4 && i < n - 4;
        right &=
            fabsf(next[at] - (inside ? 2 * u[at] - old[at] + speed[at] * LAPLACIAN : 0)) < 2e-5;
    }
    return report("wave", seconds, right);
}
