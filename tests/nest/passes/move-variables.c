/* Only what private memory cannot hold goes to the stack. */
// dump: move-variables

void one_too_large(int n, double *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        double large[20000], small[100];
        large[n] = small[n] = a[i];
        a[i] = large[i] + small[i];
    }
    // shows: ompicc_large_variables = ompicc_stack_top
    // shows: ] small
    // lacks: ] large
}

void both_fit(int n, double *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        double large[2000], small[100];
        large[n] = small[n] = a[i];
        a[i] = large[i] + small[i];
    }
    // shows: ] large
    // lacks: ompicc_stack_top
}
