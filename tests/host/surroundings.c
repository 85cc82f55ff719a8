// Regions inside the host's own constructs, and beside declarations of unusual kinds.
// flags: -std=gnu17
#include "case.h"
#include <stdarg.h>
#include <stdatomic.h>

typedef int count;
int defined_later;

inline int squared(int value)
{
#pragma omp target map(value)
    value *= value;
    return value;
}
extern int squared(int value);

static int old_style(values, length)
int values[];
register int length;
{
    int total = 0;
#pragma omp target teams loop reduction(+ : total) map(to : values[ : length], length)
    for (int i = 0; i < length; i++)
        total += values[i];
    return total;
}

static int variadic(int offload, ...)
{
    va_list rest;
    va_start(rest, offload);
    int cells[4] = {0};
#pragma omp target map(cells[va_arg(rest, int) : ]) if (offload >= 0)
    cells[3] = 8;
    int next = va_arg(rest, int);
    va_end(rest);
    return cells[3] + next;
}

static void names(int offload)
{
    extern int defined_later;
    count count = 2, begin = 3, size = 4, result = 0;
    _Atomic int shared = 5;
    int (*function)(int) = NULL;
    struct {
        const int fixed;
        union {
            int whole;
            char parts[4];
        };
    } record = {6, {7}};
#pragma omp target firstprivate(record) map(from : result) if (offload)
    result =
        count + begin + size + shared + defined_later + record.fixed + record.whole++ + !function;
    CHECK(result == 28 && record.whole == 7);
}

static void host_constructs(int offload)
{
    int results[6] = {0}, sum = 0;
#pragma omp parallel num_threads(2)
    {
#pragma omp sections
        {
#pragma omp target map(results[0]) if (offload)
            results[0]++;
#pragma omp section
#pragma omp target parallel num_threads(1) map(results[1]) if (target : offload)
            results[1]++;
        }
#pragma omp critical(named)
#pragma omp target map(results[2]) if (offload)
        {
#pragma omp critical
            results[2]++;
        }
#pragma omp for ordered collapse(2)
        for (int i = 0; i < 2; i++)
            for (int j = 0; j < 2; j++)
#pragma omp ordered
#pragma omp target teams map(results[3]) num_teams(1) if (target : offload)
                results[3] = 2 * results[3] + j;
#pragma omp single
#pragma omp taskgroup task_reduction(+ : sum)
        {
#pragma omp taskloop
            for (int i = 4; i < 6; i++)
#pragma omp target simd map(results[i : 1]) if (target : offload)
                for (int k = 0; k < 1; k++)
                    results[i] = i;
#pragma omp target in_reduction(+ : sum) nowait if (offload)
            sum += 3;
#pragma omp task in_reduction(+ : sum)
            sum += 4;
        }
    }
    CHECK(results[0] == 1 && results[1] == 1 && results[2] == 2 && results[3] == 5);
    CHECK(results[4] == 4 && results[5] == 5 && sum == 7);
}

int main(void)
{
    int values[] = {1, 2, 3};
    CHECK(squared(opaque(7)) == 49 && old_style(values, 3) == 6 && variadic(1, 2, 30) == 38);
    for (int offload = 0; offload < 2; offload++) {
        names(offload);
        host_constructs(offload);
    }
    return finish();
}
