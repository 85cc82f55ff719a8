// dump: promote
void accumulator(int n, int *sums)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            sums[i] += k;
    // shows: int sums = sums[(long)i]
    // shows: sums = sums + k
    // shows: sums[(long)i] = sums
    // shows: if ompicc_max(0, n) > 0
}

void perhaps_never_stored(int n, int *sums)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            if (k > i)
                sums[i] += k;
    // shows: sums[i] = sums[i] + k
}

void reached_another_way(int a[][8])
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 100; i++)
        for (int k = 0; k < 8; k++)
            a[i][3] += a[i][k];
    // shows: a[i][3] = a[i][3] + a[i][k]
}
