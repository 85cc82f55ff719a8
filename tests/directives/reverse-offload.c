/* A region with device(ancestor: 1) runs on the host, on originals where there are any. */
#include "case.h"

#include <string.h>
#include <unistd.h>

#pragma omp requires reverse_offload

enum { LONG = 5003, CALLERS = 70 };

typedef struct {
    char name[6];
    double weight;
} Sample;

static int seen[CALLERS];

/* No device has `getpid`. */
static int is_in_process(int id)
{
    return getpid() == id;
}

static int doubled_by_host(int value)
{
#pragma omp target device(ancestor : 1) map(tofrom : value)
    value *= 2;
    return value;
}

static void passes_locals(int device)
{
    int id = getpid(), right = 0;
#pragma omp target map(tofrom : right) device(device)
    {
        int kept = 3, is_host = 0, part[4] = {1, 2, 3, 4};
        Sample sample = {"ab", 1.5};
#pragma omp target device(ancestor : 1) map(from : is_host) map(part[1 : 2])
        {
            is_host = is_in_process(id) && sizeof sample == sizeof(Sample);
            snprintf(sample.name, sizeof sample.name, "%.1f", sample.weight * kept++);
            part[2] += part[1];
        }
        right = is_host && kept == 3 && !strcmp(sample.name, "4.5") && part[2] == 5 &&
                part[3] == 4 && doubled_by_host(21) == 42;
    }
    CHECK(right);
}

static void works_on_originals(void)
{
    int *values = calloc(LONG, sizeof *values), stale = -1, last = 0;
#pragma omp target map(to : values[0 : LONG]) map(from : stale, last)
    {
        for (int i = 0; i < LONG; i++)
            values[i] = i;
#pragma omp target device(ancestor : 1) map(always, from : stale)
        stale = values[LONG - 1];
#pragma omp target device(ancestor : 1) map(always, tofrom : values[1 : LONG - 1])
        for (int i = 1; i < LONG; i++)
            values[i] += 10;
        last = values[LONG - 1];
    }
    CHECK(stale == 0 && last == LONG + 9 && values[0] == 0 && values[2048] == 2058);
    free(values);
}

static void copies_one_member(void)
{
    Sample sample = {"a", 1};
#pragma omp target map(to : sample)
    {
        sample = (Sample){"b", 2};
#pragma omp target device(ancestor : 1) map(always, to : sample.weight)
        sample.weight += !strcmp(__func__, "copies_one_member");
    }
    CHECK(sample.name[0] == 'a' && sample.weight == 3);
}

static void serves_many_threads(void)
{
    int total = 0;
#pragma omp target teams distribute parallel for reduction(+ : total)
    for (int i = 0; i < CALLERS; i++) {
#pragma omp target device(ancestor : 1)
        seen[i]++;
        total += doubled_by_host(i);
    }
    CHECK(total == CALLERS * (CALLERS - 1));
    for (int i = 0; i < CALLERS; i++)
        CHECK(seen[i] == 1);
}

int main(void)
{
    passes_locals(omp_get_default_device());
    passes_locals(omp_get_initial_device());
    works_on_originals();
    copies_one_member();
    serves_many_threads();
    CHECK(doubled_by_host(4) == 8);
    return finish();
}
