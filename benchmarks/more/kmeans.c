/* The assignment step of k-means: short inner loops over a small table that all threads read. */
#include "formulas.h"

static void assign(int n, const float *points, const float *centres, int *owner)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        owner[i] = nearest_centre(points + i * FEATURES, centres);
}

int main(int argc, char **argv)
{
    int n = PICK(1 << 17, 1 << 23), right = 1, *owner = malloc(n * sizeof *owner);
    float *points = random_floats(n * FEATURES), *centres = random_floats(CLUSTERS * FEATURES);
    double seconds;
#pragma omp target data map(to : points[ : n * FEATURES], centres[ : CLUSTERS * FEATURES])         \
    map(from : owner[ : n])
    MEASURE(seconds, assign(n, points, centres, owner));
    for (int i = 0; i < n; i += 101)
        right &= is_nearest(points + i * FEATURES, centres, owner[i]);
    return report("kmeans", seconds, right);
}
