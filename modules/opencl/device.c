/* Finds the devices of every platform, and opens them. A platform or device that misbehaves is
 * left out; its trouble is reported only if nothing else is found. */
#include "opencl/opencl_module.h"

#include "common/failure.h"
#include "common/share.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_PLATFORMS = 64, MOST_DEVICES = 256 };

static pthread_once_t searched = PTHREAD_ONCE_INIT;
static OmpiccModuleDevice *devices[MOST_DEVICES];
static size_t device_count;
static char *why_none;

/* PoCL starts a thread for every core of the machine unless one of these says otherwise. Its
 * versions read one or both of the first two. The third is what some sites document. */
static void keep_pocl_to_share(const char *share)
{
    static const char *const names[] = {"POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT",
                                        "POCL_MAX_CPU_CU_COUNT"};
    const char *chosen = NULL;
    for (size_t i = 0; !chosen && i < COUNT_OF(names); i++)
        chosen = getenv(names[i]);
    for (int i = 0; i < 2 && (chosen || share); i++)
        setenv(names[i], chosen ? chosen : share, false);
}

/* The environment is the only way to tell a platform. A job that has the whole machine sets none.
 */
static void keep_platforms_to_share(void)
{
    char share[16];
    bool is_part = share_thread_count() < sysconf(_SC_NPROCESSORS_ONLN);
    snprintf(share, sizeof share, "%u", share_thread_count());
    keep_pocl_to_share(is_part ? share : NULL);
    if (is_part)
        setenv("DPCPP_CPU_NUM_CUS", share, false); /* Intel's CPU runtime */
}

/* The vectoriser of Intel's CPU runtime ignores dependences between a loop's iterations, such as
 * `a[i] = a[i - 8] + 1`, and crashes on some valid kernels. */
static void keep_intel_scalar(void)
{
    setenv("CL_CONFIG_CPU_VECTORIZER_MODE", "1", false);
}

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

static void add_platform(cl_platform_id platform)
{
    cl_device_id ids[MOST_DEVICES];
    cl_uint count = 0;
    if (LOADER_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count) !=
        OMPICC_OK) {
        char name[TEXT_SIZE];
        property_platform_text(platform, CL_PLATFORM_NAME, name);
        failure(OMPICC_FAILED, "the platform '%s' has no device (%s)", name, failure_text());
        return;
    }
    for (cl_uint i = 0; i < count && i < MOST_DEVICES && device_count < MOST_DEVICES; i++)
        add_device(platform, ids[i]);
}

static OmpiccStatus list_devices(void)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    TRY(loader_open());
    cl_int code = loader.clGetPlatformIDs(MOST_PLATFORMS, platforms, &count);
    if (code == CL_PLATFORM_NOT_FOUND_KHR || (code == CL_SUCCESS && count == 0))
        return failure(OMPICC_UNSUPPORTED, "no OpenCL platform is installed");
    TRY(loader_status(code, "clGetPlatformIDs"));
    failure(OMPICC_UNSUPPORTED, "no OpenCL platform has a device");
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++)
        add_platform(platforms[i]);
    return device_count ? OMPICC_OK : OMPICC_UNSUPPORTED;
}

static void search(void)
{
    cpu_set_t saved;
    keep_platforms_to_share();
    keep_intel_scalar();
    /* PoCL 3 to 7 compile groups of two in a way of their own, which gets barriers wrong. */
    setenv("POCL_FULL_REPLICATION_THRESHOLD", "0", false);
    share_widen_thread(&saved);
    if (list_devices() != OMPICC_OK)
        why_none = failure_copy();
    share_restore_thread(&saved);
}

const OmpiccDeviceFacts *device_find(size_t index)
{
    pthread_once(&searched, search);
    if (device_count == 0)
        failure_repeat(OMPICC_UNSUPPORTED, why_none);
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
        cpu_set_t saved;
        share_widen_thread(&saved);
        status = create_context(device);
        share_restore_thread(&saved);
    }
    pthread_mutex_unlock(&device->lock);
    return status;
}

void device_enter(OmpiccModuleDevice *device)
{
    if (device->is_simulator)
        pthread_mutex_lock(&device->lock);
}

OmpiccStatus device_leave(OmpiccModuleDevice *device, OmpiccStatus status)
{
    if (device->is_simulator)
        pthread_mutex_unlock(&device->lock);
    return status;
}
