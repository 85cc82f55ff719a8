// Constructs that cannot stand inside one another.
void run(int n, int *a)
{
#pragma omp target
    {
        a[0] = 0;
#pragma omp teams // error: 'teams' must be the only statement
        a[1] = 0;
    }
#pragma omp target teams
#pragma omp for // error: 'for' cannot be nested in 'target teams' without a 'parallel'
    for (int i = 0; i < n; i++)
        a[i] = i;
#pragma omp target parallel
#pragma omp distribute // error: 'distribute' must stand directly in 'teams'
    for (int i = 0; i < n; i++)
        a[i] = i;
#pragma omp target parallel for
    for (int i = 0; i < n; i++) {
#pragma omp barrier // error: 'barrier' cannot be nested in 'target parallel for'
#pragma omp ordered // error: must be in a 'for' that has an 'ordered' clause
        a[i] = i;
    }
#pragma omp target simd
    for (int i = 0; i < n; i++) {
#pragma omp critical // error: 'critical' cannot be nested in 'target simd'
        a[i] = i;
    }
#pragma omp target parallel
#pragma omp critical(name)
#pragma omp critical(name) // error: waits for ever
    a[0]++;
#pragma omp target
    {
#pragma omp target update to(n) // error: 'target update' cannot be nested in 'target'
#pragma omp section             // error: must stand directly in 'sections'
        a[0]++;
    }
}
