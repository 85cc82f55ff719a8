// default(none) asks for a clause on each outer variable, but not on the predetermined ones.
void run(int n, int *a)
{
    int i, scale = 2, scratch;
#pragma omp target teams distribute parallel for default(none) shared(a, n) private(scratch)
    for (i = 0; i < n; i++) {
        int local = scratch = i;
        a[i] = local * scale; // error: 'scale' is in no data-sharing clause
    }
}
