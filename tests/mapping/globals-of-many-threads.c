// Host threads whose regions reach one undeclared global share its copy, and lose nothing of it.
#include "case.h"

#include <string.h>

static const char *name = "x";
static int counts[8];

static int slow_length(void)
{
    int length = 0;
    for (volatile int i = 0; i < 20000; i++)
        length = (int)strlen(name);
    return length;
}

static int slow_read(void)
{
    int count = 0;
    for (volatile int i = 0; i < 200000; i++)
        count = counts[7];
    return count;
}

static void count(void)
{
    counts[0]++;
}

int main(void)
{
    name = "seventeen";
#pragma omp parallel num_threads(3)
    for (int round = 0; round < 100; round++) {
        int got;
        if (omp_get_thread_num() == 0) {
#pragma omp target
            count();
        }
#pragma omp target map(from : got)
        got = slow_length() + slow_read();
        CHECK(got == 9);
    }
    CHECK(counts[0] == 100);
    return finish();
}
