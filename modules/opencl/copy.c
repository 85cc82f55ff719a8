/* Copies take the fastest way that the device allows: our own threads where its memory is plain
 * host memory, pinned memory across a bus, and otherwise one command. */
#include "opencl/opencl_module.h"

#include "common/failure.h"
#include "common/pool.h"

static OmpiccStatus enqueue_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    Slab slab;
    cl_event *event;
    TRY(slab_list_find(&queue->device->slabs, transfer->device, transfer->size, &slab));
    TRY(queue_begin_command(queue, &event));
    bool to_device = transfer->direction == TO_DEVICE;
    size_t offset = transfer->device - slab.public.address, size = transfer->size;
    void *shared = as_pointer(transfer->device), *host = transfer->host;
    if (!slab.buffer)
        return LOADER_CALL(clEnqueueSVMMemcpy, queue->handle, CL_FALSE, to_device ? shared : host,
                           to_device ? host : shared, size, 0, NULL, event);
    if (to_device)
        return LOADER_CALL(clEnqueueWriteBuffer, queue->handle, slab.buffer, CL_FALSE, offset, size,
                           host, 0, NULL, event);
    return LOADER_CALL(clEnqueueReadBuffer, queue->handle, slab.buffer, CL_FALSE, offset, size,
                       host, 0, NULL, event);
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
    if (!taken)
        TRY(staging_offer(&queue->device->staging, queue, transfer, &taken));
    return taken ? OMPICC_OK : copy_by_command(queue, transfer);
}

OmpiccStatus memory_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    OmpiccModuleDevice *device = queue->device;
    Slab slab;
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

OmpiccStatus memory_copy_within(OmpiccModuleQueue *queue, OmpiccAddress to, OmpiccAddress from,
                                size_t size)
{
    OmpiccModuleDevice *device = queue->device;
    Slab target, source;
    cl_event *event;
    TRY(slab_list_find(&device->slabs, to, size, &target));
    TRY(slab_list_find(&device->slabs, from, size, &source));
    if (memory_is_plain(device))
        return copy_plainly(queue, as_pointer(to), as_pointer(from), size);
    TRY(queue_begin_command(queue, &event));
    if (!target.buffer)
        return LOADER_CALL(clEnqueueSVMMemcpy, queue->handle, CL_FALSE, as_pointer(to),
                           as_pointer(from), size, 0, NULL, event);
    device_enter(device);
    return device_leave(device, LOADER_CALL(clEnqueueCopyBuffer, queue->handle, source.buffer,
                                            target.buffer, from - source.public.address,
                                            to - target.public.address, size, 0, NULL, event));
}
