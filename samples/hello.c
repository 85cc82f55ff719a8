/* Says whether a target region runs on a device, and on which.
 *
 *     ompicc hello.c && ./a.out
 *     OMP_TARGET_OFFLOAD=disabled ./a.out
 */
#include <omp.h>
#include <stdio.h>

int main(void)
{
    int on_host = 1, device = -1;

    /* Without `map(from:)`, the region would change private copies of these scalars. */
#pragma omp target map(from : on_host, device)
    {
        on_host = omp_is_initial_device();
        device = omp_get_device_num();
    }

    if (on_host)
        printf("The region ran on the host.\n");
    else
        printf("The region ran on device %d of %d.\n", device, omp_get_num_devices());
    return 0;
}
