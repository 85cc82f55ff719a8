// A fill of any size touches only its own bytes, on a device or the host, and keeps its dependences.
#include "case.h"

enum { SIZE = 300007, EDGE = 3 };

static unsigned char seen[SIZE];

static int count_of(int byte, const unsigned char *bytes, int device)
{
    int count = 0;
    omp_target_memcpy(seen, bytes, SIZE, 0, 0, omp_get_initial_device(), device);
    for (int i = 0; i < SIZE; i++)
        count += seen[i] == byte;
    return count;
}

static void fill_on(int device)
{
    unsigned char *bytes = omp_target_alloc(SIZE, device);
    CHECK(omp_target_memset(bytes, 0, SIZE, device) == bytes);
    CHECK(omp_target_memset(bytes + EDGE, -2, SIZE - 2 * EDGE, device) == bytes + EDGE);
    CHECK(omp_target_memset(bytes, 9, 0, device) == bytes);
    CHECK(count_of(254, bytes, device) == SIZE - 2 * EDGE);
    CHECK(!seen[EDGE - 1] && !seen[SIZE - EDGE]);

    omp_depend_t order;
#pragma omp depobj(order) depend(inout : bytes)
    CHECK(omp_target_memset_async(bytes, 5, SIZE, device, 1, &order) == bytes);
#pragma omp target nowait depend(inout : bytes) is_device_ptr(bytes) device(device)
    for (int i = 0; i < SIZE; i++)
        bytes[i]++;
    omp_target_memset_async(bytes, 1, 1000, device, 1, &order);
#pragma omp taskwait
    CHECK(count_of(6, bytes, device) == SIZE - 1000);
    CHECK(count_of(1, bytes, device) == 1000);
#pragma omp depobj(order) destroy
    omp_target_free(bytes, device);
}

int main(void)
{
    fill_on(omp_get_default_device());
    fill_on(omp_get_initial_device());
    return finish();
}
