/* The recogniser of reductions. A loop is lifted only if it does no more than fold into one. */
// dump: lift-loops
void sum(int n, const int *a, long total)
{
#pragma omp target teams distribute parallel for reduction(+ : total)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            total = a[i * n + j] + total;
    // shows: times) (j from 0
}

void largest(int n, const int *a, int most)
{
#pragma omp target teams distribute parallel for reduction(max : most)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (most < a[i * n + j])
                most = a[i * n + j];
    // shows: times) (j from 0
}

void another_operator(int n, const int *a, int most)
{
#pragma omp target teams distribute parallel for reduction(max : most)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            most = a[i * n + j] < most ? a[i * n + j] : most;
    // shows: counted (j
}

void subtracted_from(int n, const int *a, int total)
{
#pragma omp target teams distribute parallel for reduction(+ : total)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            total = a[i * n + j] - total;
    // shows: counted (j
}

void scan(int n, int *a, int total)
{
#pragma omp target teams distribute parallel for reduction(+ : total)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            total += a[i * n + j];
            a[i * n + j] = total;
        }
    // shows: counted (j
}
