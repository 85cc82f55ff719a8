// dump: inner-regions
void shared_loop(int n, int *a)
{
#pragma omp target teams distribute
    for (int i = 0; i < n; i++)
#pragma omp parallel for
        for (int j = 0; j < n; j++)
            a[i * n + j] = 0;
    // shows: concurrent (j from 0
    // lacks: parallel
}

void one_thread(int n, int *a)
{
#pragma omp target teams distribute
    for (int i = 0; i < n; i++)
#pragma omp parallel for num_threads(1)
        for (int j = 1; j < n; j++)
            a[i * n + j] += a[i * n + j - 1];
    // shows: counted (j from 1
}

void inside_an_active_region(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
#pragma omp parallel for
        for (int j = 1; j < n; j++)
            a[i * n + j] += a[i * n + j - 1];
    // shows: counted (j from 1
}
