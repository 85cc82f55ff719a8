// dump: split-counters
void rows_and_columns(int n, int m, int *a)
{
#pragma omp target teams distribute parallel for
    for (int at = 0; at < n * m; at++)
        for (int k = 0; k < n; k++)
            a[at] += at / m * k + at % m;
    // shows: times) (at_low from 0
    // shows: a[at] = a[at] + (at_high * k + at_low)
    // shows: if m > 0
}

void parity(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int at = 0; at < 2 * n; at++)
        for (int k = 0; k < n; k++)
            a[at] += at % 2 * k;
    // shows: at % 2
    // lacks: at_low
}
