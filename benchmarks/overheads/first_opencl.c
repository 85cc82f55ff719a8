/* first_openmp.c on OpenCL, on the first GPU or else the first device. Its first run keeps the
 * program's binary in twice.bin. With an argument, it also reads the device's memory. */
#include "readings.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

static cl_device_id first_device(void)
{
    cl_platform_id platforms[16];
    cl_device_id device = NULL;
    cl_uint count = 0;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < 2 * count; i++) {
        cl_device_type type = i < count ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ALL;
        if (clGetDeviceIDs(platforms[i % count], type, 1, &device, NULL) == CL_SUCCESS)
            break;
    }
    return device;
}

static cl_program program_for(cl_context context, cl_device_id device)
{
    static unsigned char binary[1 << 22];
    const unsigned char *bytes = binary;
    const char *source = "kernel void twice(global int *doubled)"
                         "{ doubled[get_global_id(0)] = 2 * get_global_id(0); }";
    FILE *file = fopen("twice.bin", "a+");
    size_t size = fread(binary, 1, sizeof binary, file);
    cl_program program =
        size ? clCreateProgramWithBinary(context, 1, &device, &size, &bytes, NULL, NULL)
             : clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (!size) {
        clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
        clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, NULL);
        fwrite(binary, 1, size, file);
    }
    fclose(file);
    return program;
}

int main(int argc, char **argv __attribute__((unused)))
{
    int doubled[COUNT] = {0};
    size_t count = COUNT;
    cl_device_id device = first_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    if (argc > 1)
        report_device_memory("empty");
    cl_kernel kernel = clCreateKernel(program_for(context, device), "twice", NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof doubled, NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof doubled, doubled, 0, NULL, NULL);
    report_first_result(doubled);
    return 0;
}
