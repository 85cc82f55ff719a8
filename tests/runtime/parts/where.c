/* Prints the number of devices, the default one, and where a region ran. */
#include <omp.h>
#include <stdio.h>

int main(void)
{
    int on_host = -1;
#pragma omp target map(from : on_host)
    on_host = omp_is_initial_device();
    printf("%d %d %s\n", omp_get_num_devices(), omp_get_default_device(),
           on_host ? "host" : "device");
    return 0;
}
