#include <omp.h>

#pragma omp declare target
void scale_and_sum(int *cells, int n, int *sum, int *threads)
{
    int factor;
#pragma omp single copyprivate(factor)
    {
        factor = 3;
        *threads = omp_get_num_threads();
    }
#pragma omp for
    for (int i = 0; i < n; i++)
        cells[i] *= factor;
#pragma omp for reduction(+ : sum[ : 1])
    for (int i = 0; i < n; i++)
        sum[0] += cells[n - 1 - i];
}
#pragma omp end declare target
