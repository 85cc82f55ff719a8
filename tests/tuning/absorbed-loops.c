// A plain loop inside a shared one joins the grid if its iterations are independent, and not else.
// modules: cuda opencl
// flags: -Rpass=ompicc
#include "case.h"

enum { N = 5, M = 70, DEPTH = 19, SIZE = N * M * DEPTH + 99 };

typedef struct {
    double x, y;
} Point;

#define SHARED target teams distribute parallel for if(target: offload) map(a[:SIZE], b[:SIZE])

static double at(const double *row, int j)
{
    return row[j];
}

static double independent(int offload, int n, int m, int depth, double *a, double *b)
{
    double sum = 0, most = 0, t;
    int j, k;
#pragma omp SHARED // remark: collapsed with
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j <= m - 2; j++)
            a[i * m + j] += b[(i - 1) * m + j] + b[i * m + j + 1];
#pragma omp SHARED private(j, k, t) // remark: collapsed with
    for (int i = 0; i < n; i++) {
        double *row = a + i * m;
        for (j = 0; j < m; j++) {
            t = 0;
            for (k = 0; k < depth; k++)
                t += at(b + k * m, j) * b[i * depth + k];
            if (j % 7 == 3)
                continue;
            row[j] += t;
        }
    }
#pragma omp SHARED reduction(+ : sum) reduction(max : most) // remark: collapsed with
    for (size_t i = 0; i < (size_t)n; i++)
        for (int j = 0; j < (size_t)m; j++) {
            sum += a[i * m + j];
            most = fmax(most, a[i * m + j]);
        }
#pragma omp SHARED // remark: collapsed with
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < depth; k++)
                a[(i * m + j) * depth + k] += i + 2 * j + 3 * k;
    // The rows overlap if they are deeper than 17, which only the launch can tell.
#pragma omp SHARED // remark: collapsed with
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < depth; k++)
                a[i * M * DEPTH + j * 17 + k] = 2 * a[i * M * DEPTH + j * 17 + k] + j;
#pragma omp SHARED collapse(2) // remark: collapsed with
    for (int i = 0; i < n; i++)
        for (int k = 0; k < 3; k++)
            for (int j = -2; j < m - 2; j++) {
                Point(*points)[3][M] = (Point(*)[3][M])a;
                points[i][k][j + 2].x += points[i][k][j + 2].y;
            }
    return sum + most;
}

static double dependent(int offload, int n, int m, int depth, double *a, double *b)
{
    double sum = 0, t = 0;
#pragma omp SHARED // remark: a flat loop over
    for (int i = 0; i < n; i++)
        for (int j = 1; j < m; j++)
            a[i * m + j] += a[i * m + j - 1];
#pragma omp SHARED // remark: a flat loop over
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            a[i * m + j / 2] += j;
#pragma omp SHARED // remark: a flat loop over
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            a[i * M + j - j] += j;
#pragma omp SHARED // remark: a flat loop over
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            for (int k = depth; k > 0; k--)
                a[i * 2 * M + j + k] += k;
#pragma omp SHARED // remark: a flat loop over
    for (int i = 0; i < n; i++) {
        int next = i * M;
        for (int j = 0; j < m; j++)
            if (j % 3)
                a[next++] = j;
    }
#pragma omp SHARED private(t) // remark: a flat loop over
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            if (j % 4 == 0)
                t = j;
            a[i * m + j] += t;
        }
#pragma omp SHARED // remark: a flat loop over
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            if (j == 9)
                break;
            a[i * m + j]++;
        }
#pragma omp SHARED // remark: a flat loop over
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            a[i * m + j]++;
            j += j % 2;
        }
#pragma omp SHARED // remark: a flat loop over
    for (int i = 0; i < n; i++)
        for (int j = i; j < m; j++)
            a[i * m + j]++;
#pragma omp SHARED reduction(+ : sum) // remark: a flat loop over
    for (int i = 0; i < n; i++) {
        sum += 1;
        for (int j = 0; j < m; j++)
            a[i * m + j]++;
    }
#pragma omp SHARED // remark: a flat loop over
    for (int i = 0; i < n; i++) {
        double first = a[i * M];
        for (int j = 0; j < m; j++)
            a[i * M + j] += first;
    }
    return sum;
}

// With one array for both, each iteration needs the one before it.
static double shifted(int offload, int n, int m, int depth, double *a, double *b)
{
    const double *from = depth % 2 ? a : b;
#pragma omp SHARED // remark: collapsed with
    for (int i = 0; i < n; i++)
        for (int j = 1; j < m; j++)
            a[i * m + j] = from[i * m + j - 1] + 1;
    return 0;
}

static void compare(double (*nests)(int, int, int, int, double *, double *), int m, int depth)
{
    static double a[2][SIZE], b[SIZE];
    for (int i = 0; i < SIZE; i++) {
        a[0][i] = a[1][i] = i % 11;
        b[i] = i % 7;
    }
    CHECK(nests(0, N, m, depth, a[0], b) == nests(1, N, m, depth, a[1], b));
    int wrong = 0;
    for (int i = 0; i < SIZE; i++)
        wrong += a[0][i] != a[1][i];
    CHECK(!wrong);
}

int main(void)
{
    static const int sizes[][2] = {{M, DEPTH}, {33, 16}, {0, 2}, {1, 0}};
    for (int i = 0; i < 4; i++) {
        compare(independent, sizes[i][0], sizes[i][1]);
        compare(dependent, sizes[i][0], sizes[i][1]);
        compare(shifted, sizes[i][0], sizes[i][1]);
    }
    return finish();
}
