// The _async routines copy in the order that their depend objects give.
#include "case.h"

enum { ROWS = 4, COLUMNS = 6 };

int main(void)
{
    int device = omp_get_default_device(), host = omp_get_initial_device();
    int source[ROWS * COLUMNS], corner[2][2] = {{0}};
    int *buffer = omp_target_alloc(sizeof source, device);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        source[i] = i;
    omp_depend_t objects[2];
#pragma omp depobj(objects[0]) depend(in : source)
#pragma omp depobj(objects[1]) depend(inout : buffer)

    CHECK(!omp_target_memcpy_async(buffer, source, sizeof source, 0, 0, device, host, 2, objects));
#pragma omp target teams distribute parallel for nowait is_device_ptr(buffer) depend(inout : buffer)
    for (int i = 0; i < ROWS * COLUMNS; i++)
        buffer[i] *= 2;
    size_t volume[] = {2, 2}, origin[] = {0, 0}, offsets[] = {2, 4}, shape[] = {ROWS, COLUMNS};
    CHECK(!omp_target_memcpy_rect_async(corner, buffer, sizeof(int), 2, volume, origin, offsets,
                                        volume, shape, host, device, 1, &objects[1]));
    offsets[0] = 0;
#pragma omp taskwait
    CHECK(corner[0][0] == 32 && corner[1][1] == 46);

    CHECK(omp_target_memcpy_async(NULL, source, 4, 0, 0, device, host, 0, NULL) != 0);
    CHECK(omp_target_memcpy_rect_async(NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, device, host,
                                       0, NULL) >= 3);
    omp_target_free(buffer, device);
    return finish();
}
