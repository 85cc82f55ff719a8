/* Finds the devices of every platform, and opens them. A platform or device that misbehaves is
 * left out, and the others stay. */
#include "opencl/opencl_module.h"

#include "common/failure.h"
#include "common/share.h"

#include <stdlib.h>

enum { MOST_PLATFORMS = 64, MOST_DEVICES = 256 };

static pthread_once_t searched = PTHREAD_ONCE_INIT;
static OmpiccModuleDevice *devices[MOST_DEVICES];
static size_t device_count;
static Omissions omissions;

static void insert_gpus_first(OmpiccModuleDevice *device)
{
    size_t place = device_count++;
    for (; place > 0 && devices[place - 1]->facts.kind > device->facts.kind; place--)
        devices[place] = devices[place - 1];
    devices[place] = device;
}

static OmpiccStatus add_device(cl_platform_id platform, cl_device_id id)
{
    OmpiccModuleDevice *device = calloc(1, sizeof *device);
    if (!device)
        return failure_of_host_memory();
    device->platform = platform;
    device->id = id;
    OmpiccStatus status = facts_read(device);
    if (status != OMPICC_OK) {
        free(device);
        return status;
    }
    environment_suit(device);
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&device->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);
    pthread_rwlock_init(&device->slabs.lock, NULL);
    staging_initialise(&device->staging, device);
    insert_gpus_first(device);
    return OMPICC_OK;
}

static OmpiccStatus add_platform(cl_platform_id platform)
{
    cl_device_id ids[MOST_DEVICES];
    cl_uint count = 0;
    OmpiccStatus status =
        LOADER_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count);
    if (status == OMPICC_OK && count == 0)
        status = loader_status(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs");
    if (status != OMPICC_OK) {
        char name[TEXT_SIZE];
        property_platform_text(platform, CL_PLATFORM_NAME, name);
        return failure(status, "the platform '%s' has no device (%s)", name, failure_text());
    }
    for (cl_uint i = 0; i < count && i < MOST_DEVICES && device_count < MOST_DEVICES; i++)
        omissions_note(&omissions, add_device(platform, ids[i]));
    return OMPICC_OK;
}

static OmpiccStatus add_platforms(void)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    TRY(loader_open());
    cl_int code = loader.clGetPlatformIDs(MOST_PLATFORMS, platforms, &count);
    if (code == CL_PLATFORM_NOT_FOUND_KHR || (code == CL_SUCCESS && count == 0))
        return failure(OMPICC_UNSUPPORTED, "the OpenCL loader finds no platform");
    TRY(loader_status(code, "clGetPlatformIDs"));
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++)
        omissions_note(&omissions, add_platform(platforms[i]));
    return OMPICC_OK;
}

static void search(void)
{
    Processors saved;
    environment_prepare();
    share_widen_thread(&saved);
    omissions_note(&omissions, add_platforms());
    environment_finish();
    share_restore_thread(&saved);
}

const OmpiccDeviceFacts *device_find(size_t index)
{
    pthread_once(&searched, search);
    omissions_report(&omissions);
    return index < device_count ? &devices[index]->facts : NULL;
}

static OmpiccStatus create_context(OmpiccModuleDevice *device)
{
    cl_int code;
    if (!device->context) {
        cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              (cl_context_properties)device->platform, 0};
        device->context = loader.clCreateContext(properties, 1, &device->id, NULL, NULL, &code);
        TRY(loader_status(code, "clCreateContext"));
    }
    device->own_queue = loader.clCreateCommandQueue(device->context, device->id, 0, &code);
    return loader_status(code, "clCreateCommandQueue");
}

OmpiccStatus device_open(OmpiccModuleDevice *device)
{
    OmpiccStatus status = OMPICC_OK;
    pthread_mutex_lock(&device->lock);
    if (!device->own_queue) {
        Processors saved;
        share_widen_thread(&saved);
        status = create_context(device);
        share_restore_thread(&saved);
    }
    pthread_mutex_unlock(&device->lock);
    return status;
}

void device_enter(OmpiccModuleDevice *device)
{
    if (device->driver == DRIVER_OCLGRIND)
        pthread_mutex_lock(&device->lock);
}

OmpiccStatus device_leave(OmpiccModuleDevice *device, OmpiccStatus status)
{
    if (device->driver == DRIVER_OCLGRIND)
        pthread_mutex_unlock(&device->lock);
    return status;
}
