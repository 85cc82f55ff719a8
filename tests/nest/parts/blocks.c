/* Nests that the cpu module runs in blocks, against the same code on the host, bit for bit. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 140, LENGTH = 3 * MOST * MOST };

#define PRAGMA(text) _Pragma(#text)
#define OFFLOAD(clauses) PRAGMA(omp target teams distribute parallel for clauses if (target : offloads))

typedef void Nest(int offloads, int m, int n, int depth, const float *a, const float *b, float *c);

static void product(int offloads, int m, int n, int depth, const float *a, const float *b, float *c)
{
    OFFLOAD(collapse(2))
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < depth; k++)
                sum += a[i * depth + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

static void in_place(int offloads, int m, int n, int depth, const float *a, const float *b,
                     float *c)
{
    OFFLOAD()
    for (int i = 0; i < m; i++)
        for (int k = 0; k < depth; k++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[k * m + i] * b[k * n + j];
}

/* Its totals differ along both axes, along each alone, and along neither. */
static void cosines(int offloads, int m, int n, int depth, const float *a, const float *b, float *c)
{
    OFFLOAD(collapse(2))
    for (int i = 0; i < m; i++)
        for (int j = n - 1; j >= 0; j--) {
            double dot = 0, left = 1, right = 1, weight = 1;
            for (int k = depth - 1; k >= 0; k--) {
                float x = a[i * depth + k], y = b[j * depth + k];
                weight += b[k];
                dot += x * y * weight;
                left += x * x;
                right += y * y;
            }
            c[i * n + j] = (float)(dot / (left * right) + weight);
        }
}

/* What lies beyond the triangle must not be divided by. */
static void triangle(int offloads, int m, int n, int depth, const float *a, const float *b,
                     float *c)
{
    (void)n;
    OFFLOAD()
    for (int i = 0; i < m; i++)
        for (int j = 0; j < i; j++) {
            int least = 1 << 30;
            for (int k = 0; k < depth; k++) {
                int term = (int)(1000 * (a[i * depth + k] + b[j * depth + k])) / (i - j);
                least = term < least ? term : least;
            }
            c[i * m + j] = (float)least;
        }
}

static void batches(int offloads, int m, int n, int depth, const float *a, const float *b, float *c)
{
    OFFLOAD(collapse(3))
    for (int batch = 0; batch < 2; batch++)
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++) {
                float total = a[i];
                for (int part = 0; part < 2; part++) {
                    float sum = 0;
                    for (int k = 0; k < depth; k++)
                        sum += a[((batch + part) * m + i) * depth + k] * b[k * n + j + part];
                    total = total / 2 + sum;
                }
                c[(batch * m + i) * n + j] = total;
            }
}

static float *filled(unsigned seed)
{
    float *values = malloc(LENGTH * sizeof *values);
    for (int i = 0; i < LENGTH; i++)
        values[i] = (float)((seed = seed * 1103515245 + 12345) >> 16) / 65521;
    return values;
}

static int differs(Nest *nest, int m, int n, int depth, int is_aliased)
{
    float *a = filled(1), *b = filled(2), *got = filled(3), *want = filled(3);
    nest(0, m, n, depth, a, is_aliased ? want : b, want);
#pragma omp target data map(to : a[ : LENGTH], b[ : LENGTH]) map(got[ : LENGTH])
    nest(1, m, n, depth, a, is_aliased ? got : b, got);
    int is_wrong = memcmp(got, want, LENGTH * sizeof *got) != 0;
    if (is_wrong)
        printf("wrong for %d x %d x %d\n", m, n, depth);
    free(a), free(b), free(got), free(want);
    return is_wrong;
}

/* Each row adds multiples of itself to itself, if `b` is `c`. */
static void own_row(int offloads, int m, int n, int depth, const float *a, const float *b, float *c)
{
    OFFLOAD()
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < depth; k++)
                sum += b[i * n + k] * a[k * n + j];
            c[i * n + j] = sum / (float)depth;
        }
}

static void *run_cosines(void *wrong)
{
    *(int *)wrong += differs(cosines, 131, 139, 67, 0);
    return NULL;
}

/* A tile's variables are more than this thread has room for. */
static int differs_on_small_stack(void)
{
    int wrong = 0;
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 10);
    return pthread_create(&thread, &attributes, run_cosines, &wrong) ||
           pthread_join(thread, NULL) || wrong;
}

int main(void)
{
    static Nest *const nests[] = {product, in_place, cosines, triangle, batches};
    static const int sizes[][3] = {{0, 9, 9},     {9, 0, 9},      {9, 9, 0},
                                   {1, 1, 1},     {5, 9, 8},      {64, 64, 64},
                                   {65, 17, 129}, {131, 139, 67}, {7, 129, 63}};
    int wrong = 0;
    for (size_t i = 0; i < sizeof nests / sizeof *nests; i++)
        for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++)
            wrong += differs(nests[i], sizes[k][0], sizes[k][1], sizes[k][2], 0);
    wrong += differs(own_row, 131, 139, 139, 0) + differs(own_row, 131, 139, 139, 1);
    return wrong + differs_on_small_stack();
}
