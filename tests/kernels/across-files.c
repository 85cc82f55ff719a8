// Records that one file sees only in part, static names that repeat, and a cycle through two files.
// with: parts/shapes.c
#include "case.h"
#include "parts/shapes.h"

#pragma omp declare target
static int sign(int x)
{
    return x > 0;
}

int is_even(int n)
{
    return n == 0 || is_odd(n - 1);
}
#pragma omp end declare target

int main(void)
{
    enum { N = 6 };
    double results[N];
#pragma omp target teams distribute parallel for map(from : results)
    for (int i = 0; i < N; i++) {
        double own[] = {i, 2, 3};
        struct span span = widen((struct span){own, 1, (const struct secret *)&i}, 2);
        transform *f = is_odd(i) ? sign : other_sign();
        results[i] = 1000 * f(7) + reveal(span.owner) * 0.5;
        for (int k = 0; k < span.count; k++)
            results[i] += weights[k] * span.first[k];
    }
    for (int i = 0; i < N; i++)
        CHECK(results[i] == (i % 2 ? 1000 : -7000) + i * 0.5 + 320);
    return finish();
}
