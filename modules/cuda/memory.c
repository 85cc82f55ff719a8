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

/* The driver also takes ordinary memory this way, and has read it when the call returns. */
OmpiccStatus pinned_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    TRY(batch_flush(queue));
    if (transfer->direction == TO_DEVICE)
        return DEVICE_CALL(queue->device, cuMemcpyHtoDAsync, transfer->device, transfer->host,
                           transfer->size, queue->stream);
    return DEVICE_CALL(queue->device, cuMemcpyDtoHAsync, transfer->host, transfer->device,
                       transfer->size, queue->stream);
}

/* The program may have pinned its memory itself, with cudaHostRegister or the like. This tells how
 * many of the transfer's first bytes lie in one such range. */
static OmpiccStatus measure_pinned(OmpiccModuleDevice *device, const Transfer *transfer,
                                   size_t *pinned_size)
{
    CUpointer_attribute attributes[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                        CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    CUdeviceptr host = (uintptr_t)transfer->host, start = 0;
    unsigned type = 0;
    size_t size = 0;
    TRY(DEVICE_CALL(device, cuPointerGetAttributes, COUNT_OF(attributes), attributes,
                    ((void *[]){&type, &start, &size}), host));
    size_t left = host - start < size ? start + size - host : SIZE_MAX;
    *pinned_size = type ? least(left, transfer->size) : 0;
    return OMPICC_OK;
}

OmpiccStatus memory_pin(OmpiccModuleDevice *device, void *begin, size_t size, bool is_writable,
                        OmpiccPinning *outcome)
{
    size_t pinned_size;
    TRY(measure_pinned(device, &(Transfer){.host = begin, .size = size}, &pinned_size));
    *outcome = pinned_size == size ? OMPICC_WAS_PINNED : OMPICC_IS_PARTLY_PINNED;
    if (pinned_size)
        return OMPICC_OK;
    TRY(device_enter(device));
    CUresult result = driver.cuMemHostRegister(
        begin, size,
        CU_MEMHOSTREGISTER_DEVICEMAP | (is_writable ? 0 : CU_MEMHOSTREGISTER_READ_ONLY));
    if (result == CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED)
        return device_leave(OMPICC_OK);
    *outcome = OMPICC_PINNED;
    return device_leave(driver_status(result, "cuMemHostRegister"));
}

OmpiccStatus memory_unpin(OmpiccModuleDevice *device, void *begin)
{
    return DEVICE_CALL(device, cuMemHostUnregister, begin);
}

/* The driver reads pinned memory only when the turn comes, and refuses a copy that runs out of it.
 */
static OmpiccStatus transfer_pinned_first(OmpiccModuleQueue *queue, const Transfer *transfer,
                                          size_t pinned_size)
{
    Direction direction = transfer->direction;
    Transfer rest = {direction, transfer->host + pinned_size, transfer->device + pinned_size,
                     transfer->size - pinned_size};
    TRY(pinned_transfer(queue,
                        &(Transfer){direction, transfer->host, transfer->device, pinned_size}));
    if (direction == TO_DEVICE)
        TRY(queue_wait(queue));
    return rest.size ? memory_transfer(queue, &rest) : OMPICC_OK;
}

OmpiccStatus memory_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    bool taken;
    size_t pinned_size;
    TRY(mailbox_offer(&queue->mailbox, queue->device, queue, transfer, &taken));
    if (taken)
        return OMPICC_OK;
    TRY(measure_pinned(queue->device, transfer, &pinned_size));
    if (pinned_size)
        return transfer_pinned_first(queue, transfer, pinned_size);
    TRY(staging_offer(&queue->device->staging, queue, transfer, &taken));
    return taken ? OMPICC_OK : pinned_transfer(queue, transfer);
}

OmpiccStatus memory_copy_within(OmpiccModuleQueue *queue, OmpiccAddress to, OmpiccAddress from,
                                size_t size)
{
    TRY(batch_flush(queue));
    return DEVICE_CALL(queue->device, cuMemcpyDtoDAsync, to, from, size, queue->stream);
}
