// The runtime's memory routines, deviceptr and host_data agree on where the data of a device is.
// flags: -fopenacc
#include "openacc/acc-case.h"

// Takes device addresses, as a vendor's library does.
static void axpy(int n, double a, const double *x, double *y)
{
#pragma acc parallel loop deviceptr(x, y)
    for (int i = 0; i < n; i++)
        y[i] += a * x[i];
}

int main(void)
{
    int n = opaque(1000), apart = separate_memory();
    size_t bytes = n * sizeof(double);
    double *x = malloc(bytes), *y = malloc(bytes), *z = calloc(1, bytes);
    for (int i = 0; i < n; i++) {
        x[i] = i;
        y[i] = 1;
    }

    double *device_x = acc_copyin(x, bytes), *scratch = acc_malloc(bytes);
    CHECK(acc_is_present(x + 10, bytes / 2) && acc_deviceptr(x + 10) == device_x + 10);
    CHECK(acc_hostptr(device_x) == x);
    CHECK(!apart || (!acc_is_present(y, bytes) && acc_deviceptr(y) == NULL));
    acc_memcpy_to_device(scratch, y, bytes);
    axpy(n, 2, device_x, scratch);

#pragma acc data copy(y[0 : n])
    {
#pragma acc host_data use_device(x, y)
        axpy(n, -1, x, y);
    }
    acc_memcpy_from_device(z + 1, scratch + 1, bytes - sizeof *z);
    for (int i = 0; i < n; i++)
        CHECK(y[i] == 1 - i && z[i] == (i ? 1 + 2 * i : 0));

    if (apart) {
        acc_map_data(y, scratch, bytes);
        CHECK(acc_deviceptr(y) == scratch);
#pragma acc parallel loop present(x[0 : n]) copy(y[0 : n])
        for (int i = 0; i < n; i++)
            x[i] = y[i] += x[i];
        CHECK(y[5] == -4);
        acc_update_self(y, bytes);
        acc_unmap_data(y);
        CHECK(!acc_is_present(y, bytes));
    }
    acc_copyout(x, bytes);
    acc_free(scratch);
    for (int i = 0; apart && i < n; i++)
        CHECK(x[i] == 1 + 3 * i && y[i] == x[i]);
    return finish();
}
