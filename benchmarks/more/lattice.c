/* One lattice-Boltzmann step: private arrays that have to end up in registers. */
#include "formulas.h"

static void step(int n, const float *from, float *to)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) {
            float cell[SPEEDS];
            collide(n, from, y, x, cell);
            for (int s = 0; s < SPEEDS; s++)
                to[(s * n + y) * n + x] = cell[s];
        }
}

int main(int argc, char **argv)
{
    int n = PICK(700, 3000), all = SPEEDS * n * n;
    float *from = random_floats(all), *to = malloc(all * sizeof *to);
    double seconds;
#pragma omp target data map(to : from[ : all]) map(from : to[ : all])
    MEASURE(seconds, step(n, from, to));
    return report("lattice", seconds, lattice_is_right(n, from, to));
}
