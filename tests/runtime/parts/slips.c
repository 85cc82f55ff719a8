/* Each argument makes one classic mistake; with none, the program is right. */
#include <stdlib.h>
#include <string.h>

typedef struct {
    int count;
    double *values;
} Vector;

int scale = 1;
#pragma omp declare target(scale)

int main(int count, char **arguments)
{
    const char *slip = count > 1 ? arguments[1] : "";
    int past = !strcmp(slip, "past"), before = !strcmp(slip, "before");
    double *a = calloc(101, sizeof *a), *b = calloc(101, sizeof *b), sum = 0;
    double *source = !strcmp(slip, "unmapped") ? b : a;
    Vector vector = {100, a};

#pragma omp target enter data map(alloc: a[:100])
#pragma omp target update to(a[:100]) if(strcmp(slip, "allocated"))
    a[50] = !strcmp(slip, "stale");
    scale += !strcmp(slip, "global");
#pragma omp target teams distribute parallel for reduction(+: sum)
    for (int i = -before; i < 100 + past; i++)
        sum += source[i] * scale;

    int length = strcmp(slip, "shallow") ? 100 : 0;
#pragma omp target enter data map(to: vector)
#pragma omp target enter data map(to: vector.values[:100]) if(length)
#pragma omp target
    vector.values[1] = 1;
#pragma omp target exit data map(delete: vector)
#pragma omp target exit data map(delete: a[:100]) if(strcmp(slip, "leak"))
    free(a);
    free(b);
    return 0;
}
