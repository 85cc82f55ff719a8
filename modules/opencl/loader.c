/* Opens the ICD loader and words OpenCL's error codes. */
#include "opencl/loader.h"

#include "common/failure.h"

#include <dlfcn.h>

Loader loader;

#define ERROR(code, status) {code, status, #code}

#define AFTER_FAULT ", as after a fault in a kernel; " ADVICE_ON_FAULT

static const struct {
    cl_int code;
    OmpiccStatus status;
    const char *name;
} errors[] = {
    ERROR(CL_MEM_OBJECT_ALLOCATION_FAILURE, OMPICC_OUT_OF_MEMORY),
    ERROR(CL_OUT_OF_HOST_MEMORY, OMPICC_OUT_OF_MEMORY),
    ERROR(CL_INVALID_BUFFER_SIZE, OMPICC_OUT_OF_MEMORY),
    ERROR(CL_INVALID_BINARY, OMPICC_UNSUPPORTED),
    ERROR(CL_COMPILER_NOT_AVAILABLE, OMPICC_UNSUPPORTED),
    ERROR(CL_DEVICE_NOT_FOUND, OMPICC_FAILED),
    ERROR(CL_DEVICE_NOT_AVAILABLE, OMPICC_FAILED),
    ERROR(CL_OUT_OF_RESOURCES, OMPICC_FAILED),
    ERROR(CL_MEM_COPY_OVERLAP, OMPICC_FAILED),
    ERROR(CL_BUILD_PROGRAM_FAILURE, OMPICC_FAILED),
    ERROR(CL_MAP_FAILURE, OMPICC_FAILED),
    ERROR(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, OMPICC_FAILED),
    ERROR(CL_INVALID_VALUE, OMPICC_FAILED),
    ERROR(CL_INVALID_PLATFORM, OMPICC_FAILED),
    ERROR(CL_INVALID_DEVICE, OMPICC_FAILED),
    ERROR(CL_INVALID_CONTEXT, OMPICC_FAILED),
    ERROR(CL_INVALID_MEM_OBJECT, OMPICC_FAILED),
    ERROR(CL_INVALID_BUILD_OPTIONS, OMPICC_FAILED),
    ERROR(CL_INVALID_PROGRAM_EXECUTABLE, OMPICC_FAILED),
    ERROR(CL_INVALID_KERNEL_NAME, OMPICC_FAILED),
    ERROR(CL_INVALID_ARG_INDEX, OMPICC_FAILED),
    ERROR(CL_INVALID_ARG_SIZE, OMPICC_FAILED),
    ERROR(CL_INVALID_KERNEL_ARGS, OMPICC_FAILED),
    ERROR(CL_INVALID_WORK_GROUP_SIZE, OMPICC_FAILED),
    ERROR(CL_INVALID_WORK_ITEM_SIZE, OMPICC_FAILED),
    ERROR(CL_INVALID_GLOBAL_WORK_SIZE, OMPICC_FAILED),
    ERROR(CL_INVALID_OPERATION, OMPICC_FAILED),
    /* These are how NVIDIA's platform tells of a fault. */
    {CL_INVALID_COMMAND_QUEUE, OMPICC_FAILED, "CL_INVALID_COMMAND_QUEUE" AFTER_FAULT},
    {-9999, OMPICC_FAILED, "error -9999" AFTER_FAULT},
};

OmpiccStatus loader_open(void)
{
#define SYMBOL(name) LIBRARY_SYMBOL(loader, name)
    static const LibrarySymbol required[] = {LOADER_FUNCTIONS(SYMBOL)};
    static const LibrarySymbol all[] = {LOADER_FUNCTIONS(SYMBOL) LOADER_LATER_FUNCTIONS(SYMBOL)};
#undef SYMBOL
    /* An implementation that is preloaded, as by the `oclgrind` command, takes the loader's place.
     */
    const char *path = dlsym(RTLD_DEFAULT, "clGetPlatformIDs") ? NULL : "libOpenCL.so.1";
    if (library_open(path, all, COUNT_OF(all), COUNT_OF(required)) != OMPICC_OK)
        return failure(OMPICC_UNSUPPORTED, "no OpenCL loader was found (%s)", failure_text());
    return OMPICC_OK;
}

OmpiccStatus loader_status(cl_int code, const char *function)
{
    if (code == CL_SUCCESS)
        return OMPICC_OK;
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (errors[i].code == code)
            return failure(errors[i].status, "%s gave %s", function, errors[i].name);
    return failure(OMPICC_FAILED, "%s gave error %d", function, code);
}
