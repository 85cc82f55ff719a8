/* Kernels that run on the host's own processors need nothing pinned. */
#include "common/operations.h"

OmpiccStatus memory_pin(OmpiccModuleDevice *device, void *begin, size_t size, bool is_writable,
                        OmpiccPinning *outcome)
{
    (void)device, (void)begin, (void)size, (void)is_writable;
    *outcome = OMPICC_WAS_PINNED;
    return OMPICC_OK;
}

OmpiccStatus memory_unpin(OmpiccModuleDevice *device, void *begin)
{
    (void)device, (void)begin;
    return OMPICC_OK;
}
