// dump: interchange
void by_columns(int n, int *a)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            a[i * n + j] = 0;
    // shows: 0. a flat loop
    // shows: loops: i j
    // shows: 1. a flat loop
    // shows: loops: j i
}

void by_rows(int n, int *a)
{
#pragma omp target teams distribute parallel for collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            a[i * n + j] = 0;
    // shows: loops: i j
    // lacks: loops: j i
}

void on_one_thread(int n, int *a)
{
#pragma omp target parallel for collapse(2) num_threads(1)
    for (int j = 1; j < n; j++)
        for (int i = 0; i < n - 1; i++)
            a[i * n + j] = a[(i + 1) * n + j - 1];
    // shows: loops: j i
    // lacks: loops: i j
}
