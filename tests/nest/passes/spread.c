// dump: spread
void sparse(int n, const int *start, const int *at, const double *a, const double *x, double *y)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int k = start[i]; k < start[i + 1]; k++)
            sum += a[k] * x[at[k]];
        y[i] = sum;
    }
    // shows: spread over 8 lanes and the terms added in their order
    // lacks: spread over a team
}

void integers(int n, const int *a, int *y)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int j = 0; j < n; j++)
            sum += a[i * n + j];
        y[i] = sum;
    }
    // shows: spread over a team
    // lacks: in their order
}

void running_totals(int n, const int *a, int *y)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int j = 0; j < n; j++)
            y[i * n + j] = sum += a[i * n + j];
    }
    // lacks: spread
}

void recurrence(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int j = 1; j < n; j++)
            a[i * n + j] += a[i * n + j - 1];
    // lacks: spread
    // lacks: loops: i j
}
