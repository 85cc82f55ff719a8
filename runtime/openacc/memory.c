/* The routines that take or give device addresses. */
#include "openacc/calls.h"

#include "calls/routines.h"

void *acc_malloc(size_t size)
{
    return ompicc_target_alloc(size, openacc_device());
}

void acc_free(void *address)
{
    ompicc_target_free(address, openacc_device());
}

void acc_map_data(void *host, void *address, size_t size)
{
    int device = openacc_device();
    if (size && device_find(device) && ompicc_target_associate_ptr(host, address, size, 0, device))
        report_fatal(NULL, "acc_map_data was given a null pointer, or data that is present");
}

void acc_unmap_data(void *host)
{
    int device = openacc_device();
    if (device_find(device) && ompicc_target_disassociate_ptr(host, device))
        report_fatal(NULL, "acc_unmap_data was given %p, which acc_map_data did not map", host);
}

void *acc_deviceptr(void *host)
{
    return ompicc_get_mapped_ptr(host, openacc_device());
}

void *acc_hostptr(void *address)
{
    Queue *queue = openacc_open_table(openacc_device());
    if (!queue)
        return address;
    void *host = queue->device->shares_host_memory ? address : NULL;
    FOR_EACH_BLOCK (block, &queue->device->table, 0, UINTPTR_MAX)
        if ((uintptr_t)address - block->address < block->end - block->begin)
            host = (void *)(block->begin + ((uintptr_t)address - block->address));
    openacc_close_table(queue);
    return host;
}

int acc_is_present(void *host, size_t size)
{
    Queue *queue = openacc_open_table(openacc_device());
    if (!queue)
        return 1;
    uintptr_t begin = (uintptr_t)host;
    bool is_present = queue->device->shares_host_memory ||
                      present_covers(&queue->device->table, begin, begin + greater(size, 1));
    openacc_close_table(queue);
    return is_present;
}

static void copy(const char *routine, void *to, int to_device, const void *from, int from_device,
                 size_t size)
{
    if (size && ompicc_target_memcpy(to, from, size, 0, 0, to_device, from_device))
        report_fatal(NULL, "%s cannot copy from %p to %p", routine, from, to);
}

void acc_memcpy_to_device(void *to, void *from, size_t size)
{
    copy(__func__, to, openacc_device(), from, INITIAL_DEVICE, size);
}

void acc_memcpy_from_device(void *to, void *from, size_t size)
{
    copy(__func__, to, INITIAL_DEVICE, from, openacc_device(), size);
}

void acc_memcpy_device(void *to, void *from, size_t size)
{
    copy(__func__, to, openacc_device(), from, openacc_device(), size);
}

void acc_memcpy_d2d(void *to, void *from, size_t size, int to_number, int from_number)
{
    int to_device = openacc_device_numbered(to_number);
    int from_device = openacc_device_numbered(from_number);
    copy(__func__, ompicc_get_mapped_ptr(to, to_device), to_device,
         ompicc_get_mapped_ptr(from, from_device), from_device, size);
}
