/* The edges of the device memory routines. */
#include "case.h"

int main(void)
{
    int device = omp_get_default_device(), host = omp_get_initial_device();
    CHECK(omp_target_alloc(0, device) == NULL);
    CHECK(omp_target_alloc((size_t)1 << 60, device) == NULL);
    omp_target_free(NULL, device);

    int values[8] = {0, 1, 2, 3, 4, 5, 6, 7}, copy[8] = {0};
    int *memory = omp_target_alloc(sizeof values, device);
    CHECK(omp_target_memcpy(memory, values, sizeof values, 0, 0, device, host) == 0);
    CHECK(omp_target_memcpy(memory, memory, 6 * sizeof(int), sizeof(int), 0, device, device) == 0);
    CHECK(omp_target_memcpy(copy, memory, sizeof copy, 0, 0, omp_initial_device, device) == 0);
    CHECK(copy[0] == 0 && copy[1] == 0 && copy[6] == 5 && copy[7] == 7);

    /* An association outlives `delete`, and moves data only when told to. */
    CHECK(omp_target_associate_ptr(copy, memory, 4 * sizeof(int), 4 * sizeof(int), device) == 0);
    CHECK(omp_target_associate_ptr(copy, memory, 4 * sizeof(int), 4 * sizeof(int), device) == 0);
    CHECK(omp_target_associate_ptr(copy, memory, 4 * sizeof(int), 0, device) != 0);
    CHECK(omp_get_mapped_ptr(copy + 1, device) == memory + 5);
#pragma omp target exit data map(from : copy[ : 4])
#pragma omp target exit data map(delete : copy[ : 4])
    CHECK(copy[3] == 2);
#pragma omp target update from(copy[ : 4])
    CHECK(copy[3] == 7);
    CHECK(omp_target_disassociate_ptr(copy, device) == 0);
    CHECK(omp_target_disassociate_ptr(copy, device) != 0);
    CHECK(omp_get_mapped_ptr(copy, device) == NULL);
    CHECK(omp_target_memcpy_rect(NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, device, host) >=
          3);
    omp_target_free(memory, device);
    return finish();
}
