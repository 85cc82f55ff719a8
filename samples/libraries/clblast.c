/* CLBlast on mapped data, in a queue of the device that the regions use.
 *
 *     ompicc --devs=opencl clblast.c -lclblast
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <omp.h>
#include <stdio.h>

enum { N = 1000 };

int main(void)
{
    float values[N], sum = 0;
    int device = omp_get_default_device();
    CLBlastStatusCode status = CLBlastSuccess;

#pragma omp target data map(alloc : values)
    {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < N; i++)
            values[i] = (float)i;

        /* OpenCL libraries take a buffer and an offset, where CUDA's take an address. */
        size_t offset = 0;
        void *address = omp_get_mapped_ptr(values, device);
        cl_mem buffer = ompicc_get_opencl_buffer(address, device, &offset);

        omp_interop_t interop = omp_interop_none;
#pragma omp interop init(targetsync : interop)
        cl_command_queue queue = omp_get_interop_ptr(interop, omp_ipr_targetsync, NULL);
        status = CLBlastSscal(N, 2, buffer, offset / sizeof(float), 1, &queue, NULL);
        /* This waits for the work in the queue. */
#pragma omp interop destroy(interop)

#pragma omp target teams distribute parallel for reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum += values[i];
    }
    printf("sum of the doubled values %.0f\n", sum);
    return status != CLBlastSuccess;
}
