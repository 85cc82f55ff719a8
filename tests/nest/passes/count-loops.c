// dump: count-loops
void running_pointer(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        int *p = a + i;
        for (int left = n; left > 0; left--, p += n)
            *p = 0;
    }
    // shows: counted (iteration from 0 by 1, 0 < n ? (uint)n : 0 times)
    // shows: int* p = a + (long)i + iteration * (long)n
}

void loaded_bound(int n, int *a, const int *bound)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int j = 0; j < *bound; j++)
            a[i * n + j] = 0;
    // shows: counted (j from 0 by 1, 0 < *bound
    // shows: if ompicc_block_end((void*)bound) <= ompicc_block_begin((void*)a)
}

void leaves_early(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (!a[i * n + j]--)
                break;
    // shows: while j < n
}

void may_wrap_past_its_bound(int n, unsigned m, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (unsigned j = 0; j < m; j += 3)
            a[i] += j;
    // shows: while j < m
}
