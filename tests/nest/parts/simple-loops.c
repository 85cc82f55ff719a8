void saxpy(int n, float scale, const float *x, float *y)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        y[i] += scale * x[i];
}

void smooth(int n, const double *old, double *next)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int row = 1; row < n - 1; row++)
        for (int column = 0; column < n; column++)
            next[row * n + column] = old[(row - 1) * n + column] + old[(row + 1) * n + column];
}

void multiply(int n, const float *a, const float *b, float *c)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
