/* Bounds that are loaded. The device has the true sizes, and the host those of the argument. */
#include "case.h"

typedef struct {
    int rows, columns;
} Sizes;

enum { N = 264, LENGTH = 100000 };

static void fill(const Sizes *p, int *a)
{
#pragma omp target teams distribute parallel for map(from : a[ : LENGTH])
    for (int i = 0; i < p[1].rows; i++)
        a[i] = i;
}

static void multiply(const Sizes *p, int n, const int *a, const int *b, int *c)
{
#pragma omp target teams distribute parallel for collapse(2) map(to : a[ : n * n], b[ : n * n])    \
    map(c[ : n * n])
    for (int i = 0; i < p->rows; i++)
        for (int j = 0; j < p->columns; j++) {
            int sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

int main(int argc, char **argv)
{
    static int a[LENGTH], b[N * N], c[N * N];
    Sizes sizes[] = {{N, N}, {LENGTH, 1}};
#pragma omp target data map(to : sizes)
    {
        if (argc > 1)
            sizes[0].rows = sizes[0].columns = sizes[1].rows = atoi(argv[1]);
        fill(sizes, a);
        for (int i = 0; i < N; i++)
            b[i * N + i] = 1;
        multiply(sizes, N, a, b, c);
    }
    for (int i = 0; i < LENGTH; i++)
        CHECK(a[i] == i && (i >= N * N || c[i] == i));
    return finish();
}
