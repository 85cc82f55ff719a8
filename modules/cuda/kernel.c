/* Loads a cubin or PTX, and starts its kernel. */
#include "cuda/cuda_module.h"

#include "common/failure.h"

#include <stdlib.h>

struct OmpiccModuleKernel {
    OmpiccModuleDevice *device;
    CUmodule module;
    CUfunction function;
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
    kernel->device = device;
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
    void *parameters[launch->word_count + 1];
    for (uint32_t i = 0; i < launch->word_count; i++)
        parameters[i] = (void *)&launch->words[i];
    const uint32_t *grid = launch->group_count, *block = launch->group_size;
    return DEVICE_CALL(queue->device, cuLaunchKernel, kernel->function, grid[0], grid[1], grid[2],
                       block[0], block[1], block[2], 0, queue->stream, parameters, NULL);
}
