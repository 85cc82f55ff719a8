// A device pointer to the end of one allocation is not one into the next.
#include "case.h"
static void from_the_end(int n)
{
    int device = omp_get_default_device(), row[65536] = {0};
    int *a = omp_target_alloc(sizeof row, device), *next = omp_target_alloc(sizeof row, device);
    int *end = a + 65536;
    omp_target_memcpy(a, row, sizeof row, 0, 0, device, omp_get_initial_device());
#pragma omp target teams distribute parallel for is_device_ptr(a, end)
    for (int i = 0; i < n / 65536; i++)
        for (int j = 1; j < n; j++)
            a[i * n + j] = end[j - 1 - n] + 1;
    omp_target_memcpy(row, a, sizeof row, 0, 0, omp_get_initial_device(), device);
    CHECK(row[65535] == 65535);
    omp_target_free(a, device);
    omp_target_free(next, device);
}

int main(void)
{
    from_the_end(opaque(65536));
    return finish();
}
