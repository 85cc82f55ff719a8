/* Allocates slabs, each with an address that is a plain number. */
#include "opencl/opencl_module.h"

#include "common/failure.h"
#include "common/pages.h"

#include <inttypes.h>

enum { ALIGNMENT = 128 };

static OmpiccStatus no_host_visible_memory(const OmpiccModuleDevice *device)
{
    return failure(OMPICC_UNSUPPORTED, "'%s' has no memory that the host sees", device->name);
}

/* Where memory is being made, it is the resource that the device is out of. */
static OmpiccStatus allocation_status(cl_int code, const char *function)
{
    OmpiccStatus status = loader_status(code, function);
    return code == CL_OUT_OF_RESOURCES ? OMPICC_OUT_OF_MEMORY : status;
}

/* Intel's GPUs go past the largest allocation that they state only when told to. */
static cl_mem_flags flags_for(const OmpiccModuleDevice *device, const Slab *slab)
{
    bool is_oversize = device->driver == DRIVER_INTEL_GPU &&
                       slab->public.size > property_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    return CL_MEM_READ_WRITE | (is_oversize ? MEM_ALLOW_UNRESTRICTED_SIZE_INTEL : 0);
}

static OmpiccStatus allocate_shared(OmpiccModuleDevice *device, OmpiccMemoryKind kind, Slab *slab)
{
    bool visible = kind == OMPICC_MEMORY_HOST_VISIBLE;
    if (visible && !device->has[FEATURE_FINE_SVM])
        return no_host_visible_memory(device);
    cl_svm_mem_flags flags = flags_for(device, slab);
    if (visible || memory_is_plain(device))
        flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
    void *memory = loader.clSVMAlloc(device->context, flags, slab->public.size, ALIGNMENT);
    if (!memory)
        return failure(OMPICC_OUT_OF_MEMORY, "clSVMAlloc gave no %zu bytes", slab->public.size);
    if (memory_is_plain(device))
        pages_prefer_huge(memory, slab->public.size);
    slab->public.address = (uintptr_t)memory;
    slab->public.host = visible ? memory : NULL;
    return OMPICC_OK;
}

static OmpiccStatus allocate_addressed(OmpiccModuleDevice *device, Slab *slab)
{
    const cl_mem_properties properties[] = {MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};
    cl_int code;
    slab->buffer = loader.clCreateBufferWithProperties(
        device->context, properties, flags_for(device, slab), slab->public.size, NULL, &code);
    TRY(allocation_status(code, "clCreateBufferWithProperties"));
    return LOADER_CALL(clGetMemObjectInfo, slab->buffer, MEM_DEVICE_ADDRESS_EXT,
                       sizeof slab->public.address, &slab->public.address, NULL);
}

/* The read-out kernel needs a word to write to. */
static size_t buffer_size(const Slab *slab)
{
    return slab->public.size < sizeof(uint64_t) ? sizeof(uint64_t) : slab->public.size;
}

static OmpiccStatus allocate_read_out(OmpiccModuleDevice *device, Slab *slab)
{
    cl_int code;
    slab->buffer = loader.clCreateBuffer(device->context, flags_for(device, slab),
                                         buffer_size(slab), NULL, &code);
    TRY(allocation_status(code, "clCreateBuffer"));
    return read_out_address(device, slab->buffer, &slab->public.address);
}

static OmpiccStatus map_for_good(OmpiccModuleDevice *device, cl_mem buffer, size_t size,
                                 void **host)
{
    cl_int code;
    *host = loader.clEnqueueMapBuffer(device->own_queue, buffer, CL_TRUE,
                                      CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, &code);
    return loader_status(code, "clEnqueueMapBuffer");
}

/* NVIDIA can place a buffer in the host's memory. Its mapping is then the buffer itself, which
 * shows in that the host sees what the read-out kernel wrote. */
static OmpiccStatus allocate_on_host(OmpiccModuleDevice *device, Slab *slab)
{
    CreateBufferNV *create = NULL;
    if (device->driver == DRIVER_NVIDIA)
        create = (CreateBufferNV *)loader.clGetExtensionFunctionAddressForPlatform(
            device->platform, "clCreateBufferNV");
    if (!create)
        return no_host_visible_memory(device);
    cl_int code;
    slab->buffer = create(device->context, CL_MEM_READ_WRITE, MEM_LOCATION_HOST_NV,
                          buffer_size(slab), NULL, &code);
    TRY(loader_status(code, "clCreateBufferNV"));
    TRY(map_for_good(device, slab->buffer, buffer_size(slab), &slab->public.host));
    volatile uint64_t *first_word = slab->public.host;
    *first_word = 0;
    TRY(read_out_address(device, slab->buffer, &slab->public.address));
    return *first_word == slab->public.address ? OMPICC_OK : no_host_visible_memory(device);
}

static OmpiccStatus allocate_slab(OmpiccModuleDevice *device, OmpiccMemoryKind kind, Slab *slab)
{
    bool visible = kind == OMPICC_MEMORY_HOST_VISIBLE;
    switch (device->addressing) {
    case ADDRESSING_SVM:
        return allocate_shared(device, kind, slab);
    case ADDRESSING_EXTENSION:
        return visible ? no_host_visible_memory(device) : allocate_addressed(device, slab);
    case ADDRESSING_READ_OUT:
        return visible ? allocate_on_host(device, slab) : allocate_read_out(device, slab);
    }
    return OMPICC_FAILED;
}

/* Takes whatever part of the slab exists. */
static OmpiccStatus free_slab(OmpiccModuleDevice *device, const Slab *slab)
{
    if (slab->view)
        TRY(LOADER_CALL(clReleaseMemObject, slab->view));
    if (!slab->buffer) {
        if (slab->public.address)
            loader.clSVMFree(device->context, as_pointer(slab->public.address));
        return OMPICC_OK;
    }
    if (slab->public.host) {
        TRY(LOADER_CALL(clEnqueueUnmapMemObject, device->own_queue, slab->buffer, slab->public.host,
                        0, NULL, NULL));
        TRY(LOADER_CALL(clFinish, device->own_queue));
    }
    return LOADER_CALL(clReleaseMemObject, slab->buffer);
}

/* A platform may accept more than fits, and then move buffers or fail at a later launch. */
static OmpiccStatus check_fits(const OmpiccModuleDevice *device, size_t size)
{
    const OmpiccDeviceFacts *facts = &device->facts;
    if (size > facts->largest_allocation)
        return failure(OMPICC_OUT_OF_MEMORY, "the largest allocation on '%s' is %" PRIu64 " bytes",
                       device->name, facts->largest_allocation);
    if (size > facts->memory - device->allocated_bytes)
        return failure(OMPICC_OUT_OF_MEMORY, "%" PRIu64 " of the %" PRIu64 " bytes are in use",
                       device->allocated_bytes, facts->memory);
    return OMPICC_OK;
}

static OmpiccStatus allocate_locked(OmpiccModuleDevice *device, OmpiccMemoryKind kind, Slab *slab)
{
    TRY(check_fits(device, slab->public.size));
    OmpiccStatus status = allocate_slab(device, kind, slab);
    if (status == OMPICC_OK)
        status = slab_list_add(&device->slabs, slab);
    if (status == OMPICC_OK)
        device->allocated_bytes += slab->public.size;
    else
        free_slab(device, slab);
    return status;
}

OmpiccStatus memory_allocate(OmpiccModuleDevice *device, OmpiccMemoryKind kind, size_t size,
                             OmpiccSlab *slab)
{
    Slab made = {.public.size = size};
    TRY(device_open(device));
    pthread_mutex_lock(&device->lock);
    OmpiccStatus status = allocate_locked(device, kind, &made);
    pthread_mutex_unlock(&device->lock);
    *slab = made.public;
    return status;
}

OmpiccStatus memory_release(OmpiccModuleDevice *device, const OmpiccSlab *slab)
{
    Slab found;
    TRY(slab_list_find(&device->slabs, slab->address, slab->size, &found));
    pthread_mutex_lock(&device->lock);
    slab_list_remove(&device->slabs, slab->address);
    device->allocated_bytes -= slab->size;
    OmpiccStatus status = free_slab(device, &found);
    pthread_mutex_unlock(&device->lock);
    return status;
}

static cl_mem buffer_at(OmpiccModuleDevice *device, OmpiccAddress address, size_t *offset)
{
    Slab slab;
    if (slab_list_find(&device->slabs, address, 1, &slab) != OMPICC_OK)
        return NULL;
    if (!slab.buffer && !slab.view) {
        /* Given SVM as its host pointer, a buffer shares that storage. */
        slab.view =
            loader.clCreateBuffer(device->context, flags_for(device, &slab) | CL_MEM_USE_HOST_PTR,
                                  slab.public.size, as_pointer(slab.public.address), NULL);
        slab_list_update(&device->slabs, &slab);
    }
    *offset = address - slab.public.address;
    return slab.buffer ? slab.buffer : slab.view;
}

void *memory_native_buffer(OmpiccModuleDevice *device, OmpiccAddress address, size_t *offset)
{
    pthread_mutex_lock(&device->lock);
    cl_mem buffer = buffer_at(device, address, offset);
    pthread_mutex_unlock(&device->lock);
    return buffer;
}

bool memory_is_plain(const OmpiccModuleDevice *device)
{
    return device->addressing == ADDRESSING_SVM && device->has[FEATURE_FINE_SVM] &&
           device->facts.kind == OMPICC_DEVICE_CPU;
}

/* Vendors agree that the mapping of such a buffer is pinned, and may be given to any copy. */
OmpiccStatus pinned_allocate(OmpiccModuleDevice *device, size_t size, Pinned *pinned)
{
    cl_int code;
    void *bytes;
    cl_mem buffer = loader.clCreateBuffer(
        device->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, NULL, &code);
    TRY(loader_status(code, "clCreateBuffer"));
    OmpiccStatus status = map_for_good(device, buffer, size, &bytes);
    if (status == OMPICC_OK)
        *pinned = (Pinned){bytes, buffer};
    else
        loader.clReleaseMemObject(buffer);
    return status;
}

void pinned_release(OmpiccModuleDevice *device, const Pinned *pinned)
{
    free_slab(device, &(Slab){.public.host = pinned->bytes, .buffer = pinned->handle});
}
