// A data construct that maps a member and what another member points at also maps that pointer.
#include "case.h"

typedef struct {
    int count;
    double unmapped[100];
    double *values, *weights;
} Series;

static double total(const Series *series)
{
    double sum = 0;
#pragma omp target map(sum)
    for (int i = 0; i < series->count; i++)
        sum += series->values[i] * series->weights[i];
    return sum;
}

int main(void)
{
    double values[] = {1, 2, 3}, weights[] = {2, 2, 2}, sum = 0;
    Series series = {3, .values = values, .weights = weights}, *pointer = &series;
#pragma omp target data map(to : series.count, series.values[ : 3])
    {
#pragma omp target map(sum)
        sum = series.values[series.count - 1];
#pragma omp target map(sum) map(to : series.count, series.values[ : 3])
        sum += series.values[0];
    }
    CHECK(sum == 4);

#pragma omp target enter data map(to : pointer->count, pointer->values[ : 3],                      \
                                      pointer->weights[ : 3])
    CHECK(total(pointer) == 12);
#pragma omp target exit data map(from : pointer->count, pointer->values[ : 3],                     \
                                     pointer->weights[ : 3])
    CHECK(series.values == values && !omp_target_is_present(&series, omp_get_default_device()));

    // What is mapped elsewhere in the file does not keep this pointer from being attached.
#pragma omp target data map(series.weights[ : 3])
#pragma omp target
    series.weights[0] = 5;
    CHECK(weights[0] == 5);

    Series several[2] = {{.values = values}, {.values = weights}}, *first = several;
#pragma omp target map(to : first[0].values[ : 3]) map(first[1].values[ : 3])
    first[1].values[2] = first[0].values[2];
    CHECK(weights[2] == 3);

    // Where the member is present already, the pointer is done without.
#pragma omp target data map(to : series.count)
#pragma omp target data map(to : series.count, series.values[ : 3])
#pragma omp target map(sum)
    sum = values[series.count - 1];
    CHECK(sum == 3);
    return finish();
}
