/* With library.c, the source of the stored objects. They use the calls that host code
 * makes into the runtime, and kernels both finished and in need of another file. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#pragma omp declare target
extern int weights[4];
double weigh(int index);
int digits(int number);
#pragma omp end declare target

enum { N = 1000, TEAMS = 4 };

typedef struct {
    int count;
    int *cells;
} Row;

static long flat_sum(const int *cells)
{
    long sum = 0;
#pragma omp target teams distribute parallel for map(to : cells[0 : N]) reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += cells[i];
    return sum;
}

static int team_sums(void)
{
    int sums[TEAMS];
#pragma omp target teams distribute map(from : sums)
    for (int team = 0; team < TEAMS; team++) {
        int sum = 0;
#pragma omp parallel for reduction(+ : sum)
        for (int i = 0; i < 10; i++)
            sum += team * i;
        sums[team] = sum;
    }
    return sums[1] + sums[3];
}

static int deferred(Row *row)
{
#pragma omp target enter data map(to : row[0 : 1], row->cells[0 : row->count])
#pragma omp target teams distribute parallel for nowait depend(out : row[0])
    for (int i = 0; i < row->count; i++)
        row->cells[i] *= 2;
#pragma omp target update from(row->cells[0 : 5 : 2]) nowait depend(in : row[0])
#pragma omp taskwait
    int updated = row->cells[3] + row->cells[4];
#pragma omp target exit data map(release : row->cells[0 : row->count], row[0 : 1])
    return updated;
}

static int through_device_pointer(int *cells)
{
    int last = 0, device = omp_get_default_device(), host = omp_get_initial_device();
#pragma omp target data map(to : cells[0 : N]) use_device_ptr(cells)
    omp_target_memcpy(&last, cells, sizeof last, 0, (N - 1) * sizeof last, host, device);
    return last;
}

int main(void)
{
    int *cells = malloc(N * sizeof *cells);
    for (int i = 0; i < N; i++)
        cells[i] = i;
    printf("%ld %d\n", flat_sum(cells), team_sums());
    printf("%d\n", deferred(&(Row){N, cells}));
    printf("%d\n", through_device_pointer(cells));

    weights[3] = 16;
#pragma omp target update to(weights)
#pragma omp target
    printf("%.1f %d %d\n", weigh(3), digits(12345), omp_is_initial_device());
    free(cells);
    return 0;
}
