/* Regions that between them give most of the optional passes something to do. */
#include "case.h"

typedef struct {
    int n;
    float *at;
} Matrix;

enum { N = 170, BINS = 8 };

#pragma omp declare target
static const int weights[4] = {3, 1, 4, 1};

static long place(long row, int column, int width)
{
    return row * width + column;
}
#pragma omp end declare target

static void square(const Matrix *a, float *c)
{
    int k;
#pragma omp target teams distribute parallel for map(to : a[ : 1], a->at[ : N * N])                \
    map(c[ : N * N]) private(k)
    for (int at = 0; at < a->n * a->n; at++)
        for (k = 0; k < a->n; k++)
            c[at] += a->at[place(at / a->n, k, a->n)] * a->at[place(k, at % a->n, a->n)];
}

static void fill(long n, float *a)
{
#pragma omp target teams distribute parallel for map(from : a[ : n * n])
    for (long column = 0; column < n; column++)
        for (long row = 0; row < n; row++)
            a[row * n + column] = (float)weights[(row + 2 * column) & 3] * 2.0;
}

static void count(int n, const float *a, int *bins)
{
#pragma omp target teams distribute parallel for map(to : a[ : n]) reduction(+ : bins[ : BINS])
    for (int i = 0; i < n; i++) {
        float one = powf(sinf(a[i]), 2) + powf(cosf(a[i]), 2);
        bins[(int)a[i] % BINS] += (int)(one + 0.5F) * weights[1];
    }
}

int main(void)
{
    static float a[N * N], c[N * N];
    int bins[BINS] = {0};
    fill(N, a);
    square(&(Matrix){N, a}, c);
    count(N * N, a, bins);
    for (int at = 0; at < N * N; at++) {
        CHECK(a[at] == (float)(2 * weights[(at / N + 2 * (at % N)) & 3]));
        for (int k = 0; k < N; k++)
            c[at] -= a[place(at / N, k, N)] * a[place(k, at % N, N)];
        CHECK(c[at] == 0);
        bins[(int)a[at] % BINS]--;
    }
    for (int bin = 0; bin < BINS; bin++)
        CHECK(bins[bin] == 0);
    return finish();
}
