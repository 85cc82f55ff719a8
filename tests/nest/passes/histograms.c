// dump: histograms
void counts(int n, const int *keys, int *bins)
{
#pragma omp target teams distribute parallel for reduction(+ : bins[ : 64])
    for (int i = 0; i < n; i++)
        bins[keys[i]]++;
    // shows: ompicc_atomic_add32
    // lacks: reduce
}

void rounds(int n, const int *keys, float *bins)
{
#pragma omp target teams distribute parallel for reduction(+ : bins[ : 64])
    for (int i = 0; i < n; i++)
        bins[keys[i]] += 0.1F;
    // shows: reduce bins[0]
    // lacks: atomic
}

void reads_its_counts(int n, const int *keys, int *bins)
{
#pragma omp target teams distribute parallel for reduction(+ : bins[ : 64])
    for (int i = 0; i < n; i++)
        if (!bins[keys[i]])
            bins[keys[i]]++;
    // shows: reduce bins[0]
    // lacks: atomic
}
