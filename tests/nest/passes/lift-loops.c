// dump: lift-loops
void two_loops_become_one(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++)
            a[i * n + j] = 0;
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                a[i * n + j] += k;
    }
    // shows: times) (j from 0
    // shows: counted (k from 0
    // lacks: counted (j
}

void triangle(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            a[i * n + j] = 0;
    // shows: times) (j from 0
    // shows: where j < i
}

void recurrence(int a[][100])
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 100; i++)
        for (int j = 1; j < 100; j++)
            a[i][j] += a[i][j - 1];
    // shows: counted (j from 1
}

void running_total(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int j = 0, total = 0; j < n; j++)
            a[i * n + j] = total += a[i * n + j];
    // shows: counted (j from 0
}

void sums_over_the_outer(int m, int n, int depth, const float *a, const float *b, float *c)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < m; i++)
        for (int k = 0; k < depth; k++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * depth + k] * b[k * n + j];
    // shows: i_count times) (j from 0
    // shows: counted (k from 0
}
