/* Copies take the fastest way that the device allows: our own threads where its memory is plain
 * host memory, pinned memory across a bus, and otherwise one command. */
#include "opencl/opencl_module.h"

#include "common/failure.h"
#include "common/pool.h"

static void *as_pointer(OmpiccAddress address)
{
    return (void *)(uintptr_t)address;
}

static OmpiccStatus enqueue_shared(OmpiccModuleQueue *queue, void *to, const void *from,
                                   size_t size)
{
    return LOADER_CALL(clEnqueueSVMMemcpy, queue->handle, CL_FALSE, to, from, size, 0, NULL, NULL);
}

static OmpiccStatus enqueue_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    Slab slab;
    TRY(slab_list_find(&queue->device->slabs, transfer->device, transfer->size, &slab));
    bool to_device = transfer->direction == TO_DEVICE;
    size_t offset = transfer->device - slab.public.address, size = transfer->size;
    void *shared = as_pointer(transfer->device), *host = transfer->host;
    queue_note_work(queue);
    if (!slab.buffer)
        return enqueue_shared(queue, to_device ? shared : host, to_device ? host : shared, size);
    if (to_device)
        return LOADER_CALL(clEnqueueWriteBuffer, queue->handle, slab.buffer, CL_FALSE, offset, size,
                           host, 0, NULL, NULL);
    return LOADER_CALL(clEnqueueReadBuffer, queue->handle, slab.buffer, CL_FALSE, offset, size,
                       host, 0, NULL, NULL);
}

OmpiccStatus pinned_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    TRY(enqueue_transfer(queue, transfer));
    return LOADER_CALL(clFlush, queue->handle);
}

static OmpiccStatus copy_plainly(OmpiccModuleQueue *queue, void *to, const void *from, size_t size)
{
    TRY(queue_wait(queue));
    pool_copy(to, from, size);
    return OMPICC_OK;
}

static OmpiccStatus copy_by_command(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    device_enter(queue->device);
    TRY(device_leave(queue->device, enqueue_transfer(queue, transfer)));
    return transfer->direction == TO_DEVICE ? queue_wait(queue) : OMPICC_OK;
}

static OmpiccStatus copy_across_bus(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    bool taken;
    TRY(mailbox_offer(&queue->mailbox, queue->device, queue, transfer, &taken));
    if (taken)
        return OMPICC_OK;
    OmpiccStatus status = OMPICC_UNSUPPORTED;
    if (staging_pays(transfer))
        status = staging_copy(&queue->device->staging, queue, transfer);
    return status == OMPICC_UNSUPPORTED ? copy_by_command(queue, transfer) : status;
}

static OmpiccStatus copy(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    OmpiccModuleDevice *device = queue->device;
    Slab slab;
    if (transfer->size == 0)
        return OMPICC_OK;
    TRY(slab_list_find(&device->slabs, transfer->device, transfer->size, &slab));
    if (slab.public.host || memory_is_plain(device)) {
        char *start = slab.public.host ? slab.public.host : as_pointer(slab.public.address);
        char *seen = start + (transfer->device - slab.public.address);
        return transfer->direction == TO_DEVICE
                   ? copy_plainly(queue, seen, transfer->host, transfer->size)
                   : copy_plainly(queue, transfer->host, seen, transfer->size);
    }
    return device->has[FEATURE_HOST_MEMORY] ? copy_by_command(queue, transfer)
                                            : copy_across_bus(queue, transfer);
}

OmpiccStatus memory_copy_to_device(OmpiccModuleQueue *queue, OmpiccAddress to, const void *from,
                                   size_t size)
{
    return copy(queue, &(Transfer){TO_DEVICE, (char *)from, to, size});
}

OmpiccStatus memory_copy_to_host(OmpiccModuleQueue *queue, void *to, OmpiccAddress from,
                                 size_t size)
{
    return copy(queue, &(Transfer){TO_HOST, to, from, size});
}

OmpiccStatus memory_copy_within(OmpiccModuleQueue *queue, OmpiccAddress to, OmpiccAddress from,
                                size_t size)
{
    OmpiccModuleDevice *device = queue->device;
    Slab target, source;
    if (size == 0)
        return OMPICC_OK;
    TRY(slab_list_find(&device->slabs, to, size, &target));
    TRY(slab_list_find(&device->slabs, from, size, &source));
    if (memory_is_plain(device))
        return copy_plainly(queue, as_pointer(to), as_pointer(from), size);
    queue_note_work(queue);
    if (!target.buffer)
        return enqueue_shared(queue, as_pointer(to), as_pointer(from), size);
    device_enter(device);
    return device_leave(device, LOADER_CALL(clEnqueueCopyBuffer, queue->handle, source.buffer,
                                            target.buffer, from - source.public.address,
                                            to - target.public.address, size, 0, NULL, NULL));
}
