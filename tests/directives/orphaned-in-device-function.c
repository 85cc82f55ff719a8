// A directive outside any region is checked once a region turns out to call its function.
static void fill(int n, int *a)
{
#pragma omp for shedule(static) // error: did you mean 'schedule'?
    for (int i = 0; i < n; i++)
        a[i] = i;
}

void run(int n, int *a)
{
#pragma omp target parallel map(a[0 : n])
    fill(n, a);
}
