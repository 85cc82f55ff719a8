// dump: narrow-scopes
void assigned_first(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        int square;
        for (int j = 0; j < n; j++) {
            square = j * j;
            a[i * n + j] = square;
        }
    }
    // shows: counted (j
    // shows: int square = j * j
}

void read_afterwards(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
        int square = 0;
        for (int j = 0; j < n; j++)
            square = j * j;
        a[i] = square;
    }
    // shows: int square = 0
    // shows: counted (j
    // shows: a[i] = square
    // lacks: int square = j * j
}
