/* OpenCL 1.2 does not tell where a buffer lies, but a kernel that is given one can. That the buffer
 * stays there, and that a later kernel which gets only the number reaches it, is outside the
 * standard. It holds on every platform that we know, and is tested before it is relied on.
 * Rusticl alone needs the buffer to be an argument too, though the kernel need not go through that.
 */
#include "opencl/opencl_module.h"

#include "common/failure.h"

static const char source[] =
    "kernel void read_out(global ulong *buffer, ulong earlier, global ulong *kept)\n"
    "{\n"
    "    buffer[0] = (ulong)buffer;\n"
    "    if (earlier)\n"
    "        *(global ulong *)earlier = ~*(global ulong *)earlier;\n"
    "    if (earlier == 1)\n"
    "        *kept = 0;\n"
    "}\n";

/* Runs the kernel on `buffer`, and then reads the first word of `result`. The read depends on the
 * kernel's event, so that it fails if the kernel does. */
static OmpiccStatus run(OmpiccModuleDevice *device, cl_kernel kernel, cl_mem buffer,
                        OmpiccAddress earlier, cl_mem result, uint64_t *word)
{
    size_t one = 1;
    cl_event done;
    TRY(LOADER_CALL(clSetKernelArg, kernel, 0, sizeof(cl_mem), (const void *)&buffer));
    TRY(LOADER_CALL(clSetKernelArg, kernel, 1, sizeof earlier, &earlier));
    TRY(LOADER_CALL(clSetKernelArg, kernel, 2, sizeof(cl_mem),
                    (const void *)(device->has[FEATURE_RESIDENCY] ? &buffer : &result)));
    TRY(LOADER_CALL(clEnqueueNDRangeKernel, device->own_queue, kernel, 1, NULL, &one, &one, 0, NULL,
                    &done));
    OmpiccStatus status = LOADER_CALL(clEnqueueReadBuffer, device->own_queue, result, CL_TRUE, 0,
                                      sizeof *word, word, 1, &done, NULL);
    loader.clReleaseEvent(done);
    return status;
}

/* The host writes the first buffer, and a launch that names only the second must change it. */
static OmpiccStatus test_with(OmpiccModuleDevice *device, cl_kernel kernel, cl_mem buffers[2])
{
    const uint64_t pattern = 0x0123456789abcdef;
    uint64_t first, second, changed;
    TRY(run(device, kernel, buffers[0], 0, buffers[0], &first));
    TRY(run(device, kernel, buffers[1], 0, buffers[1], &second));
    TRY(LOADER_CALL(clEnqueueWriteBuffer, device->own_queue, buffers[0], CL_TRUE, 0, sizeof pattern,
                    &pattern, 0, NULL, NULL));
    if (first != second) {
        TRY(run(device, kernel, buffers[1], first, buffers[0], &changed));
        if (changed == ~pattern)
            return OMPICC_OK;
    }
    return failure(OMPICC_FAILED,
                   "'%s' has no shared virtual memory, and its buffers do not keep "
                   "their addresses",
                   device->name);
}

static OmpiccStatus test(OmpiccModuleDevice *device, cl_kernel kernel)
{
    cl_mem buffers[2] = {NULL, NULL};
    cl_int code = CL_SUCCESS;
    for (int i = 0; i < 2 && code == CL_SUCCESS; i++)
        buffers[i] = loader.clCreateBuffer(device->context, CL_MEM_READ_WRITE, sizeof(uint64_t),
                                           NULL, &code);
    OmpiccStatus status = loader_status(code, "clCreateBuffer");
    if (status == OMPICC_OK)
        status = test_with(device, kernel, buffers);
    for (int i = 0; i < 2 && buffers[i]; i++)
        loader.clReleaseMemObject(buffers[i]);
    return status;
}

static OmpiccStatus prepare(OmpiccModuleDevice *device)
{
    cl_program program;
    cl_int code;
    TRY(compiler_build_source(device, source, "", &program));
    cl_kernel kernel = loader.clCreateKernel(program, "read_out", &code);
    loader.clReleaseProgram(program);
    TRY(loader_status(code, "clCreateKernel"));
    OmpiccStatus status = test(device, kernel);
    if (status == OMPICC_OK)
        device->read_out_kernel = kernel;
    else
        loader.clReleaseKernel(kernel);
    return status;
}

OmpiccStatus read_out_address(OmpiccModuleDevice *device, cl_mem buffer, OmpiccAddress *address)
{
    if (!device->read_out_kernel)
        TRY(prepare(device));
    return run(device, device->read_out_kernel, buffer, 0, buffer, address);
}
