// dump: inline
static int place(int row, int width)
{
    return row * width;
}

static int triangle(int n)
{
    return n ? n + triangle(n - 1) : 0;
}

void short_callee(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        a[place(i, n)] = 0;
    // shows: place = row * width
    // lacks: place(
}

void recursive_callee(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        a[i] = triangle(i);
    // shows: = triangle(
}
