/* A struct that holds pointers, and two levels of parallelism: a team for each row of a sparse
 * matrix, and the team's threads for the row's entries.
 *
 *     ompicc -O2 sparse.c && ./a.out
 */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int rows, entries;
    int *row_start, *column;
    double *value;
} Matrix;

/* The second difference: 2 on the diagonal, and -1 beside it. */
static Matrix make_matrix(int n)
{
    Matrix a = {n, 0, calloc(n + 1, sizeof(int)), calloc(3 * n, sizeof(int)),
                calloc(3 * n, sizeof(double))};
    for (int i = 0; i < n; i++) {
        for (int j = i > 0 ? i - 1 : 0; j <= i + 1 && j < n; j++) {
            a.column[a.entries] = j;
            a.value[a.entries++] = i == j ? 2 : -1;
        }
        a.row_start[i + 1] = a.entries;
    }
    return a;
}

int main(void)
{
    enum { N = 1000 };
    Matrix a = make_matrix(N);
    double x[N], y[N];
    for (int i = 0; i < N; i++)
        x[i] = (double)i * i;

    /* Mapping the struct together with what its members point at makes the members of the
     * device's copy point at the device's arrays. */
#pragma omp target enter data map(to : a, a.row_start[0 : N + 1])                                  \
    map(to : a.column[0 : a.entries], a.value[0 : a.entries])

#pragma omp target teams distribute map(to : x) map(from : y)
    for (int i = 0; i < a.rows; i++) {
        double sum = 0;
#pragma omp parallel for reduction(+ : sum)
        for (int k = a.row_start[i]; k < a.row_start[i + 1]; k++)
            sum += a.value[k] * x[a.column[k]];
        y[i] = sum;
    }

#pragma omp target exit data map(release : a, a.row_start[0 : N + 1])                              \
    map(release : a.column[0 : a.entries], a.value[0 : a.entries])

    printf("y[1] = %g, y[500] = %g\n", y[1], y[500]); // out: y[1] = -2, y[500] = -2
    free(a.row_start);
    free(a.column);
    free(a.value);
    return 0;
}
