/* A queue is an in-order command queue. Commands make no events, as those cost time; a marker is
 * added only when someone polls. */
#include "opencl/opencl_module.h"

#include "common/failure.h"

#include <stdlib.h>

OmpiccStatus queue_create(OmpiccModuleDevice *device, OmpiccModuleQueue **queue)
{
    TRY(device_open(device));
    OmpiccModuleQueue *created = calloc(1, sizeof *created);
    if (!created)
        return failure_of_host_memory();
    cl_int code;
    created->device = device;
    created->handle = loader.clCreateCommandQueue(device->context, device->id, 0, &code);
    if (code == CL_SUCCESS)
        *queue = created;
    else
        free(created);
    return loader_status(code, "clCreateCommandQueue");
}

static void drop_marker(OmpiccModuleQueue *queue)
{
    if (queue->marker)
        loader.clReleaseEvent(queue->marker);
    queue->marker = NULL;
}

void queue_note_work(OmpiccModuleQueue *queue)
{
    drop_marker(queue);
    queue->has_work = true;
}

void queue_destroy(OmpiccModuleQueue *queue)
{
    if (queue_wait(queue) == OMPICC_OK && queue->mailbox.pinned.bytes)
        pinned_release(queue->device, &queue->mailbox.pinned);
    drop_marker(queue);
    loader.clReleaseCommandQueue(queue->handle);
    free(queue);
}

void queue_native_handles(OmpiccModuleQueue *queue, OmpiccNativeHandles *handles)
{
    const OmpiccModuleDevice *device = queue->device;
    *handles = (OmpiccNativeHandles){device->platform, device->id, device->context, queue->handle};
    queue->is_lent = true;
}

static bool is_idle(const OmpiccModuleQueue *queue)
{
    return !queue->has_work && !queue->is_lent;
}

OmpiccStatus queue_wait(OmpiccModuleQueue *queue)
{
    if (is_idle(queue))
        return OMPICC_OK;
    device_enter(queue->device);
    OmpiccStatus status = device_leave(queue->device, LOADER_CALL(clFinish, queue->handle));
    TRY(mailbox_settle(&queue->mailbox, status));
    drop_marker(queue);
    queue->has_work = false;
    return OMPICC_OK;
}

OmpiccStatus queue_poll(OmpiccModuleQueue *queue)
{
    /* The simulator runs a queue only when it is waited for. */
    if (is_idle(queue) || queue->device->is_simulator)
        return queue_wait(queue);
    if (!queue->marker) {
        TRY(LOADER_CALL(clEnqueueMarkerWithWaitList, queue->handle, 0, NULL, &queue->marker));
        TRY(LOADER_CALL(clFlush, queue->handle));
    }
    cl_int state;
    TRY(LOADER_CALL(clGetEventInfo, queue->marker, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state,
                    &state, NULL));
    if (state < 0)
        return mailbox_settle(&queue->mailbox, loader_status(state, "a queued command"));
    return state == CL_COMPLETE ? queue_wait(queue) : OMPICC_BUSY;
}
