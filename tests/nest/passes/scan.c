// dump: scan
void inclusive(int n, const int *in, int *out)
{
    int sum = 0;
#pragma omp target parallel for reduction(inscan, + : sum)
    for (int i = 0; i < n; i++) {
        sum += in[i];
#pragma omp scan inclusive(sum)
        out[i] = sum;
    }
    // shows: 0. a flat loop over the whole device, scanned in parallel
}

void compaction(int n, const int *in, int *out)
{
    int kept = 0;
#pragma omp target parallel for reduction(inscan, + : kept)
    for (int i = 0; i < n; i++) {
        if (in[i] > 0)
            out[kept] = i;
#pragma omp scan exclusive(kept)
        kept += in[i] > 0;
    }
    // shows: scanned in parallel
}

void phases_share_a_variable(int n, const int *in, int *out)
{
    int sum = 0, value;
#pragma omp target parallel for reduction(inscan, + : sum) private(value)
    for (int i = 0; i < n; i++) {
        value = in[i];
        sum += value;
#pragma omp scan inclusive(sum)
        out[i] = sum - value;
    }
    // shows: 0. teams of threads
}
