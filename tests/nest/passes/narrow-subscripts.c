// dump: narrow-subscripts
void wide_product(int n, long width, float *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        a[i * width] = 0;
    // shows: a[i * (int)width] = 0
}

void loaded_factor(int n, const long *row, long width, float *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        a[row[i] * width] = 0;
    // shows: a[row[i] * width] = 0
}
