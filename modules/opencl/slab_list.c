/* The runtime speaks of addresses, while OpenCL wants a buffer and an offset for a copy, and a list
 * of all that a kernel may reach. Both come from this sorted list of a device's slabs. */
#include "opencl/opencl_module.h"

#include "common/failure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* How many slabs start at or below `address`. */
static size_t count_up_to(const SlabList *list, OmpiccAddress address)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->addresses[middle] <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool make_room(SlabList *list)
{
    Slab *slabs = reallocarray(list->slabs, list->count + 1, sizeof *slabs);
    if (!slabs)
        return false;
    list->slabs = slabs;
    OmpiccAddress *addresses = reallocarray(list->addresses, list->count + 1, sizeof *addresses);
    if (!addresses)
        return false;
    list->addresses = addresses;
    return true;
}

static void move_tail(SlabList *list, size_t to, size_t from)
{
    size_t length = list->count - from;
    memmove(&list->slabs[to], &list->slabs[from], length * sizeof *list->slabs);
    memmove(&list->addresses[to], &list->addresses[from], length * sizeof *list->addresses);
    list->count = to + length;
    list->revision++;
}

OmpiccStatus slab_list_add(SlabList *list, const Slab *slab)
{
    pthread_rwlock_wrlock(&list->lock);
    bool has_room = make_room(list);
    if (has_room) {
        size_t place = count_up_to(list, slab->public.address);
        move_tail(list, place + 1, place);
        list->slabs[place] = *slab;
        list->addresses[place] = slab->public.address;
    }
    pthread_rwlock_unlock(&list->lock);
    return has_room ? OMPICC_OK : failure_of_host_memory();
}

void slab_list_update(SlabList *list, const Slab *slab)
{
    pthread_rwlock_wrlock(&list->lock);
    list->slabs[count_up_to(list, slab->public.address) - 1] = *slab;
    pthread_rwlock_unlock(&list->lock);
}

void slab_list_remove(SlabList *list, OmpiccAddress address)
{
    pthread_rwlock_wrlock(&list->lock);
    size_t after = count_up_to(list, address);
    move_tail(list, after - 1, after);
    pthread_rwlock_unlock(&list->lock);
}

OmpiccStatus slab_list_find(SlabList *list, OmpiccAddress address, size_t size, Slab *slab)
{
    pthread_rwlock_rdlock(&list->lock);
    size_t after = count_up_to(list, address);
    *slab = after > 0 ? list->slabs[after - 1] : (Slab){0};
    pthread_rwlock_unlock(&list->lock);
    uint64_t offset = address - slab->public.address;
    if (offset < slab->public.size && size <= slab->public.size - offset)
        return OMPICC_OK;
    return failure(OMPICC_FAILED, "the %zu bytes at 0x%" PRIx64 " are not memory of this device",
                   size, address);
}

OmpiccStatus slab_list_declare(OmpiccModuleDevice *device, cl_kernel kernel, uint64_t *revision)
{
    const SlabList *list = &device->slabs;
    if (device->addressing == ADDRESSING_READ_OUT || *revision == list->revision || !list->count)
        return OMPICC_OK;
    cl_kernel_exec_info kind = device->addressing == ADDRESSING_SVM
                                   ? CL_KERNEL_EXEC_INFO_SVM_PTRS
                                   : KERNEL_EXEC_INFO_DEVICE_PTRS_EXT;
    TRY(LOADER_CALL(clSetKernelExecInfo, kernel, kind, list->count * sizeof *list->addresses,
                    list->addresses));
    *revision = list->revision;
    return OMPICC_OK;
}

OmpiccStatus slab_list_pass(OmpiccModuleDevice *device, cl_kernel kernel, cl_uint first,
                            uint64_t *revision)
{
    const SlabList *list = &device->slabs;
    const cl_int zero = 0;
    if (*revision == list->revision && list->count)
        return OMPICC_OK;
    if (list->count > OMPICC_SLAB_ARGUMENTS)
        return failure(OMPICC_UNSUPPORTED,
                       "the device holds %zu large blocks of memory, and its driver lets a kernel "
                       "reach %d; map fewer arrays at a time, or use Mesa 25.2 or later",
                       list->count, OMPICC_SLAB_ARGUMENTS);
    for (cl_uint i = 0; i < OMPICC_SLAB_ARGUMENTS; i++)
        TRY(LOADER_CALL(clSetKernelArg, kernel, first + i, sizeof(cl_mem),
                        i < list->count ? (const void *)&list->slabs[i].buffer : NULL));
    TRY(LOADER_CALL(clSetKernelArg, kernel, first + OMPICC_SLAB_ARGUMENTS, sizeof zero, &zero));
    *revision = list->revision;
    return OMPICC_OK;
}
