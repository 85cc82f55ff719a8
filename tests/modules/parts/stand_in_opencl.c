/* A library to preload in front of the ICD loader, which fails one call and passes on the others.
 * With STAND_IN_TWINS it lists the first platform twice.
 *
 * All arguments of these functions are integers or pointers, so one prototype forwards them all. */
#include "stand_in.h"

#include <dlfcn.h>

enum { OUT_OF_RESOURCES = -5 };

#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j

static long pass_on(const char *name, PARAMETERS)
{
    long (*real)(PARAMETERS) = dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY), name);
    return real(ARGUMENTS);
}

#define RETURNS_CODE(name)                                                                         \
    long name(PARAMETERS)                                                                          \
    {                                                                                              \
        return must_fail(#name) ? OUT_OF_RESOURCES : pass_on(#name, ARGUMENTS);                    \
    }

#define RETURNS_OBJECT(name, code)                                                                 \
    long name(PARAMETERS)                                                                          \
    {                                                                                              \
        if (!must_fail(#name))                                                                     \
            return pass_on(#name, ARGUMENTS);                                                      \
        if (code)                                                                                  \
            *(int *)code = OUT_OF_RESOURCES;                                                       \
        return 0;                                                                                  \
    }

int clGetPlatformIDs(PARAMETERS)
{
    int code = must_fail(__func__) ? OUT_OF_RESOURCES : (int)pass_on(__func__, ARGUMENTS);
    if (code == 0 && getenv("STAND_IN_TWINS")) {
        ((void **)b)[1] = ((void **)b)[0];
        *(unsigned *)c = 2;
    }
    return code;
}

RETURNS_CODE(clGetPlatformInfo)
RETURNS_CODE(clGetDeviceIDs)
RETURNS_CODE(clGetDeviceInfo)
RETURNS_CODE(clReleaseCommandQueue)
RETURNS_CODE(clFlush)
RETURNS_CODE(clFinish)
RETURNS_CODE(clEnqueueMarkerWithWaitList)
RETURNS_CODE(clGetEventInfo)
RETURNS_CODE(clReleaseEvent)
RETURNS_CODE(clGetMemObjectInfo)
RETURNS_CODE(clReleaseMemObject)
RETURNS_CODE(clEnqueueUnmapMemObject)
RETURNS_CODE(clEnqueueReadBuffer)
RETURNS_CODE(clEnqueueWriteBuffer)
RETURNS_CODE(clEnqueueCopyBuffer)
RETURNS_CODE(clBuildProgram)
RETURNS_CODE(clGetProgramInfo)
RETURNS_CODE(clGetProgramBuildInfo)
RETURNS_CODE(clReleaseProgram)
RETURNS_CODE(clGetKernelWorkGroupInfo)
RETURNS_CODE(clSetKernelArg)
RETURNS_CODE(clReleaseKernel)
RETURNS_CODE(clEnqueueNDRangeKernel)
RETURNS_CODE(clSVMFree)
RETURNS_CODE(clEnqueueSVMMemcpy)
RETURNS_CODE(clSetKernelExecInfo)
RETURNS_OBJECT(clGetExtensionFunctionAddressForPlatform, 0)
RETURNS_OBJECT(clSVMAlloc, 0)
RETURNS_OBJECT(clCreateContext, f)
RETURNS_OBJECT(clCreateCommandQueue, d)
RETURNS_OBJECT(clCreateBuffer, e)
RETURNS_OBJECT(clCreateBufferWithProperties, f)
RETURNS_OBJECT(clEnqueueMapBuffer, j)
RETURNS_OBJECT(clCreateProgramWithSource, e)
RETURNS_OBJECT(clCreateProgramWithBinary, g)
RETURNS_OBJECT(clCreateKernel, c)
