/* A 5 x 5 filter over an image, through a device function. */
#include "formulas.h"

static void filter(int n, const float *image, const float *weights, float *out)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int y = RADIUS; y < n - RADIUS; y++)
        for (int x = RADIUS; x < n - RADIUS; x++)
            out[y * n + x] = convolved(n, image, weights, y, x);
}

int main(int argc, char **argv)
{
    int n = PICK(1500, 8000), right = 1;
    float *image = random_floats(n * n), *weights = random_floats(WIDTH * WIDTH);
    float *out = malloc(n * n * sizeof *out);
    double seconds;
#pragma omp target data map(to : image[ : n * n], weights[ : WIDTH * WIDTH])                       \
    map(from : out[ : n * n])
    MEASURE(seconds, filter(n, image, weights, out));
    for (int y = RADIUS; y < n - RADIUS; y += 37)
        for (int x = RADIUS; x < n - RADIUS; x++)
            right &= near(out[y * n + x], convolved(n, image, weights, y, x), 1e-5);
    return report("convolution", seconds, right);
}
