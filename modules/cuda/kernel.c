/* Loads a cubin or PTX, and starts its kernel. */
#include "cuda/cuda_module.h"

#include "common/failure.h"

#include <stdlib.h>

struct OmpiccModuleKernel {
    OmpiccModuleDevice *device;
    CUmodule module;
    CUfunction function;
    uint64_t serial;
};

static OmpiccStatus load_function(OmpiccModuleKernel *kernel, const OmpiccBinary *binary,
                                  const char *entry, OmpiccLoadedKernel *loaded)
{
    int largest;
    CUmodule module;
    TRY(DEVICE_CALL(kernel->device, cuModuleLoadData, &module, binary->bytes));
    kernel->module = module;
    TRY(DEVICE_CALL(kernel->device, cuModuleGetFunction, &kernel->function, kernel->module, entry));
    TRY(DEVICE_CALL(kernel->device, cuFuncGetAttribute, &largest,
                    CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel->function));
    *loaded = (OmpiccLoadedKernel){kernel, (uint32_t)largest};
    return OMPICC_OK;
}

OmpiccStatus kernel_load(OmpiccModuleDevice *device, const OmpiccBinary *binary, const char *entry,
                         OmpiccLoadedKernel *loaded)
{
    OmpiccModuleKernel *kernel = calloc(1, sizeof *kernel);
    if (!kernel)
        return failure_of_host_memory();
    static _Atomic uint64_t loads;
    kernel->device = device;
    kernel->serial = ++loads;
    OmpiccStatus status = load_function(kernel, binary, entry, loaded);
    if (status != OMPICC_OK)
        kernel_unload(kernel);
    return status;
}

void kernel_unload(OmpiccModuleKernel *kernel)
{
    if (kernel->module)
        (void)DEVICE_CALL(kernel->device, cuModuleUnload, kernel->module);
    free(kernel);
}

uint32_t kernel_resident_groups(OmpiccModuleKernel *kernel, uint32_t group_size)
{
    int groups;
    OmpiccStatus status = DEVICE_CALL(kernel->device, cuOccupancyMaxActiveBlocksPerMultiprocessor,
                                      &groups, kernel->function, (int)group_size, 0);
    return status == OMPICC_OK && groups > 0 ? (uint32_t)groups : 1;
}

OmpiccStatus kernel_launch(OmpiccModuleQueue *queue, OmpiccModuleKernel *kernel,
                           const OmpiccModuleLaunch *launch)
{
    return batch_launch(queue, (Entry){kernel->function, kernel->serial}, launch);
}
