/* Launches, with maps of every size, leave the host's heap and the mapped pages as they were. */
#include "case.h"

static long resident_kilobytes(void)
{
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return 4 * pages;
}

static void launch(int count)
{
    static int large[5000];
    struct {
        int step, unused[9];
    } parameters = {1, {0}};
    int sum = 0;
    for (int i = 0; i < count; i++) {
#pragma omp target teams distribute parallel for reduction(+ : sum) firstprivate(parameters)       \
    map(to : large)
        for (int j = 0; j < 4; j++)
            sum += large[j] + parameters.step;
    }
    CHECK(sum == 4 * count);
}

int main(int count, char **arguments)
{
    launch(2000);
    long before = resident_kilobytes();
    launch(count > 1 ? atoi(arguments[1]) : 20000);
#ifndef __SANITIZE_ADDRESS__
    CHECK(resident_kilobytes() - before < 512);
#endif
    return finish();
}
