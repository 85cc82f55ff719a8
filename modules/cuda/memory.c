/* Device memory and copies. Under unified addressing, which every 64-bit driver has, pinned host
 * memory has the same address on both sides. */
#include "cuda/cuda_module.h"

#include "common/failure.h"

OmpiccStatus pinned_allocate(OmpiccModuleDevice *device, size_t size, Pinned *pinned)
{
    void *bytes;
    TRY(DEVICE_CALL(device, cuMemHostAlloc, &bytes, size, CU_MEMHOSTALLOC_DEVICEMAP));
    *pinned = (Pinned){.bytes = bytes};
    return OMPICC_OK;
}

void pinned_release(OmpiccModuleDevice *device, const Pinned *pinned)
{
    (void)DEVICE_CALL(device, cuMemFreeHost, pinned->bytes);
}

OmpiccStatus memory_allocate(OmpiccModuleDevice *device, OmpiccMemoryKind kind, size_t size,
                             OmpiccSlab *slab)
{
    *slab = (OmpiccSlab){.size = size};
    if (kind == OMPICC_MEMORY_HOST_VISIBLE) {
        Pinned pinned;
        TRY(pinned_allocate(device, size, &pinned));
        slab->host = pinned.bytes;
        slab->address = (uintptr_t)slab->host;
        return OMPICC_OK;
    }
    CUdeviceptr address;
    TRY(DEVICE_CALL(device, cuMemAlloc, &address, size));
    slab->address = address;
    return OMPICC_OK;
}

OmpiccStatus memory_release(OmpiccModuleDevice *device, const OmpiccSlab *slab)
{
    if (slab->host)
        return DEVICE_CALL(device, cuMemFreeHost, slab->host);
    return DEVICE_CALL(device, cuMemFree, slab->address);
}

void *memory_native_buffer(OmpiccModuleDevice *device, OmpiccAddress address, size_t *offset)
{
    (void)device, (void)address, (void)offset;
    return NULL;
}

/* The driver also takes ordinary memory this way. */
OmpiccStatus pinned_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    if (transfer->direction == TO_DEVICE)
        return DEVICE_CALL(queue->device, cuMemcpyHtoDAsync, transfer->device, transfer->host,
                           transfer->size, queue->stream);
    return DEVICE_CALL(queue->device, cuMemcpyDtoHAsync, transfer->host, transfer->device,
                       transfer->size, queue->stream);
}

/* The program may have pinned its memory itself, with cudaMallocHost or the like. */
static OmpiccStatus ask_if_ordinary(OmpiccModuleDevice *device, const void *host, bool *ordinary)
{
    CUpointer_attribute attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
    unsigned type = 0;
    void *answer = &type;
    TRY(DEVICE_CALL(device, cuPointerGetAttributes, 1, &attribute, &answer, (uintptr_t)host));
    *ordinary = type == 0;
    return OMPICC_OK;
}

OmpiccStatus memory_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    bool taken, ordinary;
    TRY(mailbox_offer(&queue->mailbox, queue->device, queue, transfer, &taken));
    if (taken)
        return OMPICC_OK;
    TRY(ask_if_ordinary(queue->device, transfer->host, &ordinary));
    if (ordinary)
        TRY(staging_offer(&queue->device->staging, queue, transfer, &taken));
    if (taken)
        return OMPICC_OK;
    TRY(pinned_transfer(queue, transfer));
    /* The driver has read ordinary memory by now, but reads pinned memory when the turn comes. */
    return transfer->direction == TO_DEVICE && !ordinary ? queue_wait(queue) : OMPICC_OK;
}

OmpiccStatus memory_copy_within(OmpiccModuleQueue *queue, OmpiccAddress to, OmpiccAddress from,
                                size_t size)
{
    return DEVICE_CALL(queue->device, cuMemcpyDtoDAsync, to, from, size, queue->stream);
}
