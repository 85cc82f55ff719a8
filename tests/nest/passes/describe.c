// dump: describe
void three_spellings(int n, double *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n; i++) {
        double *row = a + i * n, (*rows)[n] = (void *)a;
        a[i * n + 2] = row[2] * rows[i][2];
    }
    // shows: loop i' < n - 1
    // shows: load 8 at a + 8 * n + 8 * (i' * n) + 16
    // shows: load 8 at a + 8 * n + 8 * (i' * n) + 16
    // shows: store 8 at a + 8 * n + 8 * (i' * n) + 16
}

void unsigned_subscript(unsigned n, char *a)
{
#pragma omp target teams distribute parallel for
    for (unsigned i = 0; i < n; i++)
        a[i * 3] = 0;
    // shows: store 1 at a + 3 * i', if
}

void not_affine(int n, int *a, const int *next)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        for (int at = i; at; at = next[at])
            a[at] = 0;
    // shows: loop, not counted
    // shows: store 4 at a + 4 * at?, perhaps
}
