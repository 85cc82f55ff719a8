/* Compiles OpenCL C with the platform's compiler, and takes the binary out for the cache. */
#include "opencl/opencl_module.h"

#include "common/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

OmpiccStatus compiler_read_log(const OmpiccModuleDevice *device, cl_program program, char **log)
{
    size_t size;
    TRY(LOADER_CALL(clGetProgramBuildInfo, program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL,
                    &size));
    *log = calloc(size + 1, 1);
    if (!*log)
        return failure_of_host_memory();
    OmpiccStatus status = LOADER_CALL(clGetProgramBuildInfo, program, device->id,
                                      CL_PROGRAM_BUILD_LOG, size + 1, *log, NULL);
    if (status != OMPICC_OK)
        free(*log);
    return status;
}

static OmpiccStatus report_log(const OmpiccModuleDevice *device, cl_program program)
{
    char *log;
    TRY(compiler_read_log(device, program, &log));
    failure(OMPICC_REJECTED, "%s", log);
    free(log);
    return OMPICC_REJECTED;
}

/* NVIDIA's compiler uses the C library's random numbers, and so do some builds of LLVM. It is lent
 * a generator of its own, and the program's `rand` goes on where it was. Where that may be
 * needless, it is not done behind the back of the main thread, which may be drawing. */
static cl_int build(const OmpiccModuleDevice *device, cl_program program, const char *options)
{
    static pthread_mutex_t lending = PTHREAD_MUTEX_INITIALIZER;
    static int32_t generator[32];
    if (device->driver != DRIVER_NVIDIA && gettid() != getpid())
        return loader.clBuildProgram(program, 1, &device->id, options, NULL, NULL);
    pthread_mutex_lock(&lending);
    char *programs_own = initstate((unsigned)getpid(), (char *)generator, sizeof generator);
    cl_int code = loader.clBuildProgram(program, 1, &device->id, options, NULL, NULL);
    setstate(programs_own);
    pthread_mutex_unlock(&lending);
    return code;
}

OmpiccStatus compiler_build_source(OmpiccModuleDevice *device, const char *text,
                                   const char *options, cl_program *program)
{
    cl_int code;
    *program = loader.clCreateProgramWithSource(device->context, 1, &text, NULL, &code);
    TRY(loader_status(code, "clCreateProgramWithSource"));
    code = build(device, *program, options);
    OmpiccStatus status = code == CL_BUILD_PROGRAM_FAILURE ? report_log(device, *program)
                                                           : loader_status(code, "clBuildProgram");
    if (status != OMPICC_OK)
        loader.clReleaseProgram(*program);
    return status;
}

/* Without options, a binary is built with those that it was made with; what others do is up to the
 * platform. NVIDIA's assembler takes them, and is asked for the log that occupancy.c reads. */
OmpiccStatus compiler_build_binary(OmpiccModuleDevice *device, const OmpiccBinary *binary,
                                   cl_program *program)
{
    const unsigned char *bytes = binary->bytes;
    char options[sizeof device->options + TEXT_SIZE];
    cl_int code;
    snprintf(options, sizeof options, "%s -cl-nv-verbose", device->options);
    *program = loader.clCreateProgramWithBinary(device->context, 1, &device->id, &binary->size,
                                                &bytes, NULL, &code);
    TRY(loader_status(code, "clCreateProgramWithBinary"));
    code = build(device, *program, device->driver == DRIVER_NVIDIA ? options : NULL);
    if (code != CL_SUCCESS)
        loader.clReleaseProgram(*program);
    return loader_status(code == CL_BUILD_PROGRAM_FAILURE ? CL_INVALID_BINARY : code,
                         "clBuildProgram");
}

/* The caller frees them. */
static char *options_for(const OmpiccModuleDevice *device, const OmpiccSource *source)
{
    char *options;
    size_t length;
    FILE *out = open_memstream(&options, &length);
    if (!out)
        return NULL;
    fputs(device->options, out);
    if (source->flags & OMPICC_COMPILE_FAST_MATH)
        fputs(" -cl-fast-relaxed-math", out);
    if ((source->flags & OMPICC_COMPILE_LINE_INFORMATION) && device->driver == DRIVER_NVIDIA)
        fputs(" -nv-line-info", out);
    fclose(out);
    return options;
}

static OmpiccStatus take_binary(cl_program program, OmpiccBinary *binary)
{
    size_t size;
    TRY(LOADER_CALL(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    if (size == 0)
        return failure(OMPICC_FAILED, "the platform gives no binary for a program that it built");
    void *bytes = malloc(size);
    if (!bytes)
        return failure_of_host_memory();
    OmpiccStatus status = LOADER_CALL(clGetProgramInfo, program, CL_PROGRAM_BINARIES, sizeof bytes,
                                      (void *)&bytes, NULL);
    if (status == OMPICC_OK)
        *binary = (OmpiccBinary){bytes, size};
    else
        free(bytes);
    return status;
}

static OmpiccStatus compile_with(OmpiccModuleDevice *device, const char *text, const char *options,
                                 OmpiccBinary *binary)
{
    cl_program program;
    TRY(compiler_build_source(device, text, options, &program));
    OmpiccStatus status = take_binary(program, binary);
    loader.clReleaseProgram(program);
    TRY(status);
    status = occupancy_annotate(device, binary);
    if (status != OMPICC_OK)
        free(binary->bytes);
    return status;
}

OmpiccStatus compiler_compile(OmpiccModuleDevice *device, const OmpiccSource *source,
                              OmpiccBinary *binary)
{
    if (!device)
        return failure(OMPICC_UNSUPPORTED, "OpenCL builds only for a device that is present");
    TRY(device_open(device));
    char *options = options_for(device, source);
    if (!options)
        return failure_of_host_memory();
    device_enter(device);
    OmpiccStatus status = device_leave(device, compile_with(device, source->text, options, binary));
    free(options);
    return status;
}
