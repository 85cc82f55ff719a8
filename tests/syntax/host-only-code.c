/* What the front end does not understand, outside device code, does not stop the build. */
// flags: -w -std=gnu17
#include "case.h"

typedef int Vector __attribute__((vector_size(16)));

#pragma GCC diagnostic ignored "-Wimplicit-int"
implicit_int = 1;
static _Complex int gaussian = 2;

static int unread(int x)
{
    int nested(int y)
    {
        return x + y;
    }
    return nested(1);
}

int main(void)
{
    Vector v = {1, 2, 3, 4};
    v += v * __builtin_shuffle(v, v);
    int nested(int y)
    {
        return 2 * y;
    }
    static void *jumps[] = {&&first, &&second};
    int n = v[1], sum = 0;
    struct {
        int lengths[n];
    } varying;
    asm volatile("" : "+r"(n));
    goto *jumps[1];
first:
    n = 0;
second:
    if (__builtin_cpu_supports("sse2") || 1) {
        int old_designator[] = {[1] 5};
        n += nested(old_designator[1]) + unread(implicit_int);
#pragma omp target teams distribute parallel for reduction(+ : sum)
        for (int i = 0; i < n; i++)
            sum += !omp_is_initial_device();
    }
    printf("%d\n", sum); // out: 20
}
