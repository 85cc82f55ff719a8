/* A queue is a stream. It is of the kind that is ordered with the default stream, so that what a
 * program hands to cuBLAS without naming a stream comes in order with our copies and kernels. */
#include "cuda/cuda_module.h"

#include "common/failure.h"

#include <stdlib.h>

OmpiccStatus queue_create(OmpiccModuleDevice *device, OmpiccModuleQueue **queue)
{
    OmpiccModuleQueue *created = calloc(1, sizeof *created);
    if (!created)
        return failure_of_host_memory();
    created->device = device;
    OmpiccStatus status = DEVICE_CALL(device, cuStreamCreate, &created->stream, CU_STREAM_DEFAULT);
    if (status == OMPICC_OK)
        *queue = created;
    else
        free(created);
    return status;
}

void queue_destroy(OmpiccModuleQueue *queue)
{
    mailbox_close(&queue->mailbox, queue->device, queue);
    batch_close(queue);
    (void)DEVICE_CALL(queue->device, cuStreamDestroy, queue->stream);
    free(queue);
}

void queue_native_handles(OmpiccModuleQueue *queue, OmpiccNativeHandles *handles)
{
    *handles = (OmpiccNativeHandles){
        .device = (void *)(intptr_t)queue->device->id,
        .context = queue->device->context,
        .queue = queue->stream,
    };
}

OmpiccStatus queue_wait(OmpiccModuleQueue *queue)
{
    OmpiccStatus status = batch_flush(queue);
    if (status == OMPICC_OK)
        status = DEVICE_CALL(queue->device, cuStreamSynchronize, queue->stream);
    return mailbox_settle(&queue->mailbox, status);
}
