// dump: tile
void all_pairs(int n, const float *x, float *force)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += x[k] - x[i];
        force[i] = sum;
    }
    // shows: 0. a flat loop over the whole device, tiled
    // shows: 1. a flat loop
}

void nothing_in_common(int n, const float *x, float *sums)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += x[k * n + i];
        sums[i] = sum;
    }
    // shows: 0. a flat loop
    // lacks: in step
}
