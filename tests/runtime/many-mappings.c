/* Ten times the live mappings take about ten times the memory, and none is confused with another.
 * With an argument, it maps that many and prints the time of each phase. */
#include "case.h"

#include <malloc.h>
#include <time.h>

enum { LENGTH = 8, LAUNCHES = 100 };

static size_t host_bytes(void)
{
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

static void lap(const char *phase)
{
    static clock_t last;
    printf("%s %.3f s\n", phase, (double)(clock() - last) / CLOCKS_PER_SEC);
    last = clock();
}

/* Returns the host's memory for each live mapping. */
static size_t map_rows(int count)
{
    int **rows = malloc(count * sizeof *rows), *storage = calloc(count, sizeof(int[2 * LENGTH]));
    size_t before = host_bytes();
#pragma omp target enter data map(alloc : rows[ : count])
    for (int i = 0; i < count; i++) {
        rows[i] = storage + 2 * LENGTH * (i * 7919L % count);
        rows[i][LENGTH - 1] = i;
#pragma omp target enter data map(to : rows[i][ : LENGTH])
    }
    size_t each = host_bytes() > before ? (host_bytes() - before) / count : 0;
    lap("map");
    int wrong = 0;
    for (int launch = 0; launch < LAUNCHES; launch++) {
        int index = launch * (count / LAUNCHES), *row = rows[index];
#pragma omp target map(wrong)
        wrong += row != rows[index] || row[LENGTH - 1] != index;
    }
    CHECK(wrong == 0);
    lap("launch");
    for (int i = 0; i < count; i++) {
#pragma omp target exit data map(delete : rows[i][ : LENGTH])
    }
#pragma omp target exit data map(delete : rows[ : count])
    CHECK(!omp_target_is_present(storage, omp_get_default_device()));
    lap("unmap");
    free(rows);
    free(storage);
    return each;
}

int main(int count, char **arguments)
{
    map_rows(LAUNCHES);
    int most = count > 1 ? atoi(arguments[1]) : 10000;
    size_t few = map_rows(most / 10), many = map_rows(most);
    printf("%zu bytes each, then %zu\n", few, many);
    CHECK(many < 1024);
    return finish();
}
