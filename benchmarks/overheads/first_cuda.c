/* first_openmp.c on CUDA's driver API, with its kernel in twice.cubin. With an argument, it also
 * reads the device's memory. */
#include "readings.h"

#include <cuda.h>

int main(int argc, char **argv __attribute__((unused)))
{
    int doubled[COUNT] = {0};
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    CUdeviceptr buffer;
    cuInit(0);
    cuDevicePrimaryCtxRetain(&context, 0);
    cuCtxSetCurrent(context);
    if (argc > 1)
        report_device_memory("empty");
    cuModuleLoad(&module, "twice.cubin");
    cuModuleGetFunction(&kernel, module, "twice");
    cuMemAlloc(&buffer, sizeof doubled);
    cuLaunchKernel(kernel, 1, 1, 1, COUNT, 1, 1, 0, NULL, (void *[]){&buffer}, NULL);
    cuMemcpyDtoH(doubled, buffer, sizeof doubled);
    report_first_result(doubled);
    return 0;
}
