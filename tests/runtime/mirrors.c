/* Under shared memory a GPU works on mirrors of mapped arrays, and no program can tell. With an
 * argument, only the loop runs that needs no copy between its regions. */
#include "case.h"

#include <time.h>

#pragma omp requires unified_shared_memory

enum { N = 50000, STEPS = 20 };

static double global[N];
static const double constants[N] = {1, 2, 3};

static double now(void)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec;
}

static void add_one(double *to, const double *from)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++)
        to[i] = from[i] + 1;
}

static void stays_on_the_device(double *a, double *b)
{
    double *from = a, *to = b, top = 0, start = 0;
#pragma omp target data map(a[0 : N], b[0 : N])
    {
        start = now();
        for (int step = 0; step < STEPS; step++) {
            add_one(to, from);
            double *swapped = from;
            from = to;
            to = swapped;
            top = 0;
#pragma omp target teams distribute parallel for reduction(max : top)
            for (int i = 0; i < N; i++)
                top = from[i] > top ? from[i] : top;
            if (step == STEPS - 1)
                printf("%g\n", top); // out: 20
        }
    }
    CHECK(a[N - 1] == STEPS && b[0] == STEPS - 1 && now() >= start);
}

static double element(const double *values, int index)
{
    return values[index];
}

/* No `target update` says so. */
static void host_looks_and_stores(double *a)
{
    double seen = 0, *alias = a + 7;
    a[7] = global[7] = 0;
#pragma omp target data map(to : a[0 : N]) map(alloc : global)
    for (int step = 0; step < STEPS; step++) {
        add_one(a, a);
        seen += *alias;
        add_one(global, global);
        global[7] += 10;
        add_one(a, a);
        seen += element(a, 7);
    }
    CHECK(seen == 2 * STEPS * (2 * STEPS + 1) / 2.0 && global[7] == 11 * STEPS);
}

static void clause_looks(int *counts)
{
    int teams = 0;
    counts[0] = 0;
#pragma omp target data map(counts[0 : N])
    for (int step = 0; step < 3; step++) {
#pragma omp target
        counts[0]++;
#pragma omp target map(from : teams) if (counts[0] == step + 1)
        teams = omp_is_initial_device() ? -1 : counts[0];
        CHECK(teams == step + 1);
    }
}

static void kernel_has_another_way(double *a)
{
    struct {
        double *values;
    } holder = {a};
    double *past = a + N, *kept = NULL;
    a[N - 1] = 0;
#pragma omp target data map(a[0 : N])
    for (int step = 0; step < 3; step++) {
        add_one(a, a);
#pragma omp target
        holder.values[N - 1] *= 2;
        add_one(a, a);
#pragma omp target
        past[-1] *= 2;
#pragma omp target map(from : kept)
        kept = a + 1;
    }
    CHECK(a[N - 1] == 126 && kept == a + 1);
}

static void uses_own_stack(void)
{
    double scratch[1000];
#pragma omp target map(from : scratch)
    for (int i = 0; i < 1000; i++)
        scratch[i] = -1;
}

/* The dead array's place is taken before the host next waits. */
static void variable_ends(void)
{
    for (int step = 0; step < 3; step++)
        uses_own_stack();
    CHECK(element(constants, 2) == 3);
}

static void freed_while_mapped(void)
{
    double *first = calloc(1000, sizeof *first);
#pragma omp target enter data map(to : first[0 : 1000])
    free(first);
    double *second = calloc(N, sizeof *second);
    for (int step = 0; step < 3; step++)
        add_one(second, second);
    CHECK(second[N - 1] == 3);
    free(second);
}

static void may_store(double *values, int does, double *total)
{
#pragma omp target map(to : values[0 : N]) map(total[0 : 1])
    if (does)
        values[0] = 0;
    else
        *total = values[1];
}

static void maps_parts(double *a)
{
    for (int i = 0; i < N; i++)
        a[i] = 0;
#pragma omp target data map(a[0 : N / 2])
#pragma omp target data map(a[N / 2 : N / 2])
    for (int step = 0; step < 3; step++)
        add_one(a, a);
    double *upper = a + N / 2;
#pragma omp target data map(a[0 : N / 2], upper[0 : N / 2])
    for (int step = 0; step < 3; step++)
        add_one(a, a);
    CHECK(a[0] == 6 && a[N - 1] == 6);
}

static void data_is_skipped(double *a, int is_wanted)
{
    a[3] = 0;
#pragma omp target data map(a[0 : N]) if (is_wanted)
    {
        for (int step = 0; step < 3; step++)
            add_one(a, a);
    }
    CHECK(a[3] == 3);
}

int main(int count, char **arguments)
{
    (void)arguments;
    double *a = calloc(N, sizeof *a), *b = calloc(N, sizeof *b), total = 0;
    int *counts = calloc(N, sizeof *counts);
    /* Another thread has used the device, and is idle. */
#pragma omp target nowait
    counts[1] = 1;
#pragma omp target
    counts[2] = 1;
#pragma omp taskwait
    stays_on_the_device(a, b);
    if (count == 1) {
        host_looks_and_stores(a);
        clause_looks(counts);
        kernel_has_another_way(a);
        variable_ends();
        freed_while_mapped();
        may_store((double *)constants, 0, &total);
        CHECK(total == 2);
        maps_parts(a);
        data_is_skipped(a, 0);
    }
    free(counts);
    free(b);
    free(a);
    return finish();
}
