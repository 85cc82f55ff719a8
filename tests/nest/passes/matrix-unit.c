// dump: stage
// modules: cuda
void update(int n, double alpha, const double *a, const float *b, double *c)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++) {
            double scaled = alpha * a[i * n + k];
            for (int j = 0; j < n; j++)
                c[i * n + j] -= b[k * n + j] * scaled;
        }
    // shows: multiplied by the matrix unit
}

void rounds_each_product(int n, double alpha, const double *a, const double *b, double *c)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j] * alpha;
    // shows: staged
    // lacks: matrix unit
}

void factor_of_both(int n, const double *a, const double *b, double *c)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += (a[i * n + k] + j) * b[k * n + j];
    // shows: staged
    // lacks: matrix unit
}
