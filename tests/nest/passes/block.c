// dump: block
// modules: cpu
void shortest_paths(int n, const int *a, int *c)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            int best = 1 << 30;
            for (int k = 0; k < n; k++)
                if (a[i * n + k] + a[k * n + j] < best)
                    best = a[i * n + k] + a[k * n + j];
            c[i * n + j] = best;
        }
    // shows: 0. a flat loop over the whole device, with packed operands and 4 x 16 iterations
    // shows: 1. a flat loop
}

/* Only the blocks take the inner loop into the grid. */
void outer_loop_only(int n, const double *a, const double *b, double *c)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
    // shows: 0. a flat loop over the whole device, with packed operands and 4 x 8 iterations
    // shows: loops: i j
    // shows: is right if
    // shows: 1. a flat loop
    // lacks: 2. a flat loop
}

void nothing_in_common(int n, const float *a, const float *b, float *c)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[(i * n + j) * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
    // shows: 0. a flat loop
    // lacks: packed
}

void uneven_loops(int n, const float *a, const float *b, float *c)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < n && sum < 1; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
    // shows: 0. a flat loop
    // lacks: packed
}

void stores_each_step(int n, const float *a, const float *b, float *c)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < 12; k++)
                c[(i * n + j) * 12 + k] = a[i * 12 + k] * b[k * n + j];
    // shows: 0. a flat loop
    // lacks: packed
}
