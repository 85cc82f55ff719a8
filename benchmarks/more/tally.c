/* Counts into a table that is too large to privatise, with `atomic`. */
#include "formulas.h"

static void tally(int n, const float *samples, int *counts)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
#pragma omp atomic
        counts[(int)(samples[i] * (CELLS - 1))]++;
    }
}

int main(int argc, char **argv)
{
    static int counts[CELLS], want[CELLS];
    int n = PICK(1 << 20, 1 << 25);
    float *samples = random_floats(n);
    double seconds;
#pragma omp target data map(to : samples[ : n]) map(counts)
    MEASURE(seconds, tally(n, samples, counts));
    for (int i = 0; i < n; i++)
        want[(int)(samples[i] * (CELLS - 1))] += REPEATS + 1;
    return report("tally", seconds, memcmp(counts, want, sizeof want) == 0);
}
