// dump: spread
// modules: cuda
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
    // shows: 0. a flat loop
    // lacks: spread
}

void recurrence(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int j = 1; j < n; j++)
            a[i * n + j] += a[i * n + j - 1];
    // shows: 0. a flat loop
    // lacks: spread
    // lacks: loops: i j
}

void position_of_largest(int n, const float *a, int *y)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        float top = 0;
        int where = 0;
        for (int j = 0; j < n; j++)
            if (a[i * n + j] > top) {
                top = a[i * n + j];
                where = j;
            }
        y[i] = where;
    }
    // shows: spread over 32 lanes
}

void counts_records(int n, const float *a, int *y)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        float top = 0;
        int records = 0;
        for (int j = 0; j < n; j++)
            if (a[i * n + j] > top) {
                top = a[i * n + j];
                records++;
            }
        y[i] = records;
    }
    // shows: a flat loop
    // lacks: spread
}

void sparse_rows(int n, const int *start, const double *a, double *y)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int k = start[i]; k < start[i + 1]; k++)
            sum += a[k];
        y[i] = sum;
    }
    // shows: pooled among 32 lanes
}

void some_sparse_rows(int n, const int *start, const double *a, double *y)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        if (y[i] < 0)
            continue;
        double sum = 0;
        for (int k = start[i]; k < start[i + 1]; k++)
            sum += a[k];
        y[i] = sum;
    }
    // shows: spread over 8 lanes
    // lacks: pooled
}
