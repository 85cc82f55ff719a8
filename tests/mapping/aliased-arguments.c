/* One kernel is launched with distinct arguments, and then with arguments in one block. */
#include "case.h"

enum { N = 1000 };

static void add_twice(int *to, const int *from)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) {
        to[i] += from[i];
        to[i] += from[i];
    }
}

int main(void)
{
    static int a[N], b[N];
    for (int i = 0; i < N; i++)
        a[i] = b[i] = 1;
#pragma omp target data map(a, b)
    {
        add_twice(a, b);
        add_twice(b, b);
    }
    for (int i = 0; i < N; i++)
        CHECK(a[i] == 3 && b[i] == 4);
    return finish();
}
