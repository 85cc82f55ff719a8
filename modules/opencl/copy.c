/* Copies take the fastest way that the device allows: our own threads where its memory is plain
 * host memory, staging for large copies across a bus, and otherwise one command. */
#include "opencl/opencl_module.h"

#include "common/failure.h"
#include "common/pool.h"

#include <stdlib.h>
#include <string.h>

#ifndef TUNING
enum { OUTBOX_SIZE = 256 << 10, LARGEST_POSTED = 64 << 10 };
#else
#include TUNING
#endif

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

static OmpiccStatus start_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    TRY(enqueue_transfer(queue, transfer));
    return LOADER_CALL(clFlush, queue->handle);
}

const StagingOperations copy_staging = {memory_allocate_pinned, queue_create, start_transfer,
                                        queue_wait};

static OmpiccStatus copy_plainly(OmpiccModuleQueue *queue, void *to, const void *from, size_t size)
{
    TRY(queue_wait(queue));
    pool_copy(to, from, size);
    return OMPICC_OK;
}

/* Queues a copy of the caller's bytes, which spares a round trip to the device. */
static OmpiccStatus post(OmpiccModuleQueue *queue, Transfer transfer)
{
    if (!queue->outbox && !(queue->outbox = malloc(OUTBOX_SIZE)))
        return failure_of_host_memory();
    if (transfer.size > OUTBOX_SIZE - queue->outbox_used)
        TRY(queue_wait(queue));
    transfer.host = memcpy(queue->outbox + queue->outbox_used, transfer.host, transfer.size);
    queue->outbox_used += transfer.size;
    return enqueue_transfer(queue, &transfer);
}

static OmpiccStatus copy_by_command(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    if (transfer->direction == TO_HOST)
        return enqueue_transfer(queue, transfer);
    if (transfer->size <= LARGEST_POSTED)
        return post(queue, *transfer);
    TRY(enqueue_transfer(queue, transfer));
    return queue_wait(queue);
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
    if (!device->has_host_memory && staging_pays(transfer)) {
        OmpiccStatus status = staging_copy(&device->staging, queue, transfer);
        if (status != OMPICC_UNSUPPORTED)
            return status;
    }
    device_enter(device);
    return device_leave(device, copy_by_command(queue, transfer));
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
