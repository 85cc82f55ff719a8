// dump: stage
void product(int n, const float *a, const float *b, float *c)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
    // shows: 2 operands staged through team memory
    // shows: loops: i j
}

void rows_of_other_lengths(int n, const int *length, const float *a, const float *b, float *c)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < length[j]; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
    // shows: 0. a flat loop
    // lacks: staged
}

void rows(int n, const float *a, const float *x, float *y)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            y[i] += a[i * n + j] * x[j];
    // shows: tiled 1 x 128 iterations a team and 1 x 1 a thread, with 2 operands staged
}

void rows_that_change(int n, float *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int j = 1; j < n; j++)
            a[i * n + j] += a[i * n + j - 1];
    // shows: 0. a flat loop
    // lacks: staged
}
